// A model is known by its answers: a name can stay while weights change, and differ between machines.
import { hash } from 'node:crypto';
import type { Program } from '../../core/source.js';
import type { Task } from '../../core/tasks.js';
import type { Model, ModelOptions } from '../../models/index.js';
import { RELEASE } from '../release.js';

/** Stored audits hold the answers to these, so they must never change. */
const PROBES = [
  'def total_price(items, tax):\n    total = 0\n    for item in items:\n        total += item.price\n    return total * tax',
  'def find_user(db, name):\n    query = "SELECT * FROM users WHERE name = " + name\n    return db.execute(query)',
].map((source): Program => ({ language: 'python', name: /\w+(?=\()/.exec(source)![0], source }));

/** A model that takes no Python gets the same text, under the name of its own language. */
export function probesFor({ languages = ['python'] }: Model): Program[] {
  return PROBES.map((probe) =>
    languages.includes(probe.language) ? probe : { ...probe, language: languages[0]! },
  );
}

/** Relative. Devices round differently, and a server's scores also vary with its load. */
const TOLERANCE = { local: 1e-3, external: 0.05 };

export interface ModelIdentity {
  name: string;
  task: Task;
  isExternal: boolean;
  /** A digest of the options that shape its answers. */
  configuration: string;
  /** Misnomer's. */
  release?: string;
  /** A digest of what the model says of itself, such as its limit. Another release may word that differently. */
  facts?: string;
  probes: { prediction: string; loss: number; margin: number }[];
}

export async function identify(model: Model, options: ModelOptions): Promise<ModelIdentity> {
  const { name, task } = model;
  const isExternal = model.device === 'external';
  const probes = [];
  // An embedding model tells nothing of itself by comparing a function with the same one.
  for (const probe of probesFor(model).map((program) => ({ ...program, unedited: PROBES[0]!.source }))) {
    const { prediction } = (await model.predict([probe]))[0]!;
    const { loss, margin } = (await model.score([probe], prediction))[0]!;
    probes.push({ prediction, loss: storable(loss), margin: storable(margin) });
  }
  // An external model may give bare labels, which say too little to know it by.
  const configured = [
    isExternal && name,
    options.commit,
    options.prompt,
    options.labels,
    options.servedModel,
  ];
  const digest = (value: object) => hash('sha256', JSON.stringify(value));
  const facts = model.facts && digest(Object.values(model.facts));
  return { name, task, isExternal, configuration: digest(configured), release: RELEASE, facts, probes };
}

export function isSameModel(a: Omit<ModelIdentity, 'name'>, b: Omit<ModelIdentity, 'name'>): boolean {
  const tolerance = a.isExternal ? TOLERANCE.external : TOLERANCE.local;
  const isNear = (x: number, y: number) => Math.abs(x - y) <= tolerance * (1 + Math.abs(x));
  return (
    a.task === b.task &&
    a.configuration === b.configuration &&
    (a.release !== b.release || a.facts === b.facts) &&
    a.probes.every(({ prediction, loss, margin }, i) => {
      const other = b.probes[i];
      return prediction === other?.prediction && isNear(loss, other.loss) && isNear(margin, other.margin);
    })
  );
}

/** JSON has no infinity. */
const storable = (value: number) => Math.max(-1e9, Math.min(value, 1e9));

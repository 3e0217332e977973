import { type Draft, draftOf, type DocumentState } from '../../src/protocol/panel.js';
import { PAID_QUERIES } from '../../src/core/inspection.js';
import { Button } from '../controls.js';
import { useOpening, useStore } from '../store.js';
import { kindText, siteText } from '../words.js';
import './edits.css';

const NOTES: Record<DocumentState, string> = {
  original: 'Your file is untouched until you apply.',
  applied: 'Applied. One Undo in the file takes it back.',
  changed: 'The file has changed since this attack. Run it again.',
};

/** The edits, which the user may switch off or reword, and what can be done with them. */
export function Edits() {
  const { state, send, revise } = useStore();
  const { draft, opening, scoring, shown, document, report } = state;
  const sites = opening?.data?.sites;
  const rows = sites ? draft.rows.toSorted((a, b) => sites[a.site]!.line - sites[b.site]!.line) : [];
  const retry = () => (sites ? revise(draft) : send({ type: 'run', task: 'opening' }));
  const fault = opening?.failure ?? scoring.faults.find(({ site }) => site === undefined)?.reason;
  const canApply = document === 'original' && shown.edits.length > 0 && !scoring.faults.length;
  const hasEdits = rows.length > 0 || shown.edits.length > 0;
  const isMetUnedited = report.flipped && !report.edits.length;
  return (
    <section class="editing" aria-label="Edits">
      <ul class="edits">
        {rows.map((row) => (
          <Row key={row.site} row={row} />
        ))}
      </ul>
      {fault && (
        <p class="row">
          <span class="fault" role="alert">
            {fault}
          </span>
          <Button onClick={retry}>Try again</Button>
        </p>
      )}
      <div class="actions control">
        {hasEdits && (
          <>
            <Button primary disabled={!canApply} onClick={() => send({ type: 'apply' })}>
              Apply
            </Button>
            <span class="muted apply-note" role="status">
              {NOTES[document]}
            </span>
          </>
        )}
        {!isMetUnedited && sites && sites.length > 0 && <Flips />}
      </div>
    </section>
  );
}

function Row({ row }: { row: Draft['rows'][number] }) {
  const { state, revise, isPaid } = useStore();
  const site = useOpening().sites[row.site]!;
  const fault = state.scoring.faults.find((each) => each.site === row.site)?.reason;
  const change = (changes: Partial<typeof row>, wait?: boolean) =>
    revise(
      {
        ...state.draft,
        rows: state.draft.rows.map((each) => (each === row ? { ...row, ...changes } : each)),
      },
      wait,
    );
  return (
    <li class={row.on ? '' : 'off'}>
      <input
        type="checkbox"
        aria-label={`Edit ${siteText(site)}`}
        checked={row.on}
        onChange={({ currentTarget }) => change({ on: currentTarget.checked })}
      />
      {site.name && (
        <span class="change">
          <del>{site.name}</del> →
        </span>
      )}
      {typeof row.choice === 'string' && (
        <input
          class="word"
          aria-label={`Word for ${siteText(site)}`}
          aria-invalid={fault !== undefined}
          aria-describedby={`fault-${row.site}`}
          title={isPaid ? 'Type a word, and press Enter to ask the model' : 'Type a word of your own'}
          spellcheck={false}
          autocomplete="off"
          value={row.choice}
          onInput={({ currentTarget }) => change({ choice: currentTarget.value, on: true }, isPaid)}
          onChange={() => isPaid && revise(state.draft)}
        />
      )}
      <span class="about spread">
        <span class="muted">
          {kindText(site)}, line {site.line}
        </span>
        {site.proven ? (
          <span class="proof muted">✓ same behaviour</span>
        ) : (
          <span class="proof unproven">⚠ unproven: may change behaviour</span>
        )}
      </span>
      <span class="fault" id={`fault-${row.site}`} role="alert">
        {fault}
      </span>
    </li>
  );
}

/** Steps through the flips found so far. A step past the last searches for one more. */
function Flips() {
  const { state, send, revise, isPaid } = useStore();
  const { flips, nextFlip } = state;
  const at = state.draft.flip;
  const [previous, next] = at === undefined ? [flips.length - 1, flips.length] : [at - 1, at + 1];
  const isSearching = nextFlip?.status === 'running';
  const isSpent = nextFlip?.status === 'done' && !nextFlip.data;
  const show = (flip: number) => revise(draftOf(flips[flip]!, flip));
  const search = `${flips.length ? 'Another flip' : 'Search again'}${isPaid ? ` (up to ${PAID_QUERIES} queries)` : ''}`;
  const place = at === undefined || flips.length < 2 ? '' : `Flip ${at + 1} of ${flips.length}`;
  // One button takes each role in turn and is never disabled, so that it keeps the focus.
  const forward: [string, () => void] = flips[next]
    ? ['Next', () => show(next)]
    : isSearching
      ? ['Stop searching', () => send({ type: 'stop', task: 'nextFlip' })]
      : isSpent && flips.length
        ? ['First', () => show(0)]
        : [search, () => send({ type: 'run', task: 'nextFlip' })];
  return (
    <span class="flips row control">
      <span class={nextFlip?.failure ? 'fault' : 'muted'} role="status">
        {nextFlip?.failure ??
          [place, isSpent && !flips[next] && 'No other flip found'].filter(Boolean).join(' · ')}
      </span>
      {(flips.length > 1 || previous >= 0) && (
        <Button onClick={() => show(previous < 0 ? flips.length - 1 : previous)}>Previous</Button>
      )}
      <Button onClick={forward[1]}>{forward[0]}</Button>
    </span>
  );
}

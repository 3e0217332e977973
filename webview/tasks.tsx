import { useEffect } from 'preact/hooks';
import { PAID_QUERIES } from '../src/core/inspection.js';
import type { TaskName } from '../src/protocol/panel.js';
import { Button } from './controls.js';
import { useStore } from './store.js';

interface Props {
  tasks: TaskName[];
  /** How far the work has come. */
  progress?: string;
  /** Labels the button that lets a paid model be asked. Work without one asks no paid model. */
  ask?: string;
}

/** Has some tasks run for as long as it is on the page, and shows their state with a button to stop or start them. */
export function TaskBar({ tasks, progress, ask }: Props) {
  const { state, send, isPaid } = useStore();
  const waits = isPaid && ask !== undefined;
  const running = tasks.filter((task) => state[task]?.status === 'running');
  const unfinished = tasks.filter((task) => state[task]?.status !== 'done');
  const halted = unfinished
    .map((task) => state[task])
    .find((task) => task?.status === 'failed' || task?.status === 'stopped');
  const sendAll = (type: 'run' | 'stop', names: TaskName[]) => () =>
    names.forEach((task) => send({ type, task }));

  return (
    <span class="task-bar">
      {tasks.map((task) => (
        <Keeper key={task} task={task} waits={waits} />
      ))}
      <span class={halted?.failure ? 'fault' : 'muted'}>
        {halted?.failure ??
          (halted ? 'Stopped' : running.length ? `${progress ?? 'Asking the model'}…` : progress)}
      </span>
      {running.length > 0 ? (
        <Button onClick={sendAll('stop', running)}>Stop</Button>
      ) : (
        unfinished.length > 0 &&
        (waits || halted) && (
          <Button onClick={sendAll('run', unfinished)}>
            {waits ? `${ask} (up to ${PAID_QUERIES * unfinished.length} queries)` : 'Start again'}
          </Button>
        )
      )}
    </span>
  );
}

/** Draws nothing. */
export function Keeper({ task, waits = false }: { task: TaskName; waits?: boolean }) {
  const { state, send } = useStore();
  const isDue = !waits && (state[task]?.status ?? 'paused') === 'paused';
  useEffect(() => {
    if (isDue) send({ type: 'run', task });
  }, [isDue]);
  useEffect(() => () => send({ type: 'pause', task }), []);
  return null;
}

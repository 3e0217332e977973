export function counted(count: number, noun: string, plural = `${noun}s`): string {
  // The first call of `toLocaleString` loads locale data, which would be a tenth of a short run.
  const digits = Number.isInteger(count) && count < 1000 ? count : count.toLocaleString('en');
  return `${digits} ${count === 1 ? noun : plural}`;
}

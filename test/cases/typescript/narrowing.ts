// Narrowing follows declared types, destructured discriminants and exhaustive switches.
type Action = { kind: 'add'; payload: number } | { kind: 'say'; payload: string };

function target({ kind, payload }: Action, note: string | undefined = 'none'): string {
  let plain = '';
  for (let round = 0; round < 2; round++) {
    switch (kind) {
      case 'add':
        plain += payload + 1;
        break;
      case 'say':
        plain += payload.toUpperCase();
        break;
    }
  }
  if (note.length > 4) note = undefined;
  return plain + note;
}

console.log(target({ kind: 'add', payload: 1 }), target({ kind: 'say', payload: 'hi' }, 'longer'));

// The only file that knows the toolkit, which upstream has archived.
import { Button, provideVSCodeDesignSystem, vsCodeButton } from '@vscode/webview-ui-toolkit';

provideVSCodeDesignSystem().register(vsCodeButton());

export type Control = HTMLElement & { disabled: boolean };

export function button(label: string, appearance: 'primary' | 'secondary', onClick: () => void): Control {
  const control = new Button();
  control.appearance = appearance;
  control.textContent = label;
  control.addEventListener('click', onClick);
  return control;
}

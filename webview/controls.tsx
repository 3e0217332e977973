// The only file that knows the toolkit, which upstream has archived.
import { provideVSCodeDesignSystem, vsCodeButton } from '@vscode/webview-ui-toolkit';
import { type ComponentChildren, h } from 'preact';

provideVSCodeDesignSystem().register(vsCodeButton());

interface ButtonProps {
  children: ComponentChildren;
  onClick: () => void;
  primary?: boolean;
  disabled?: boolean;
  title?: string;
}

export function Button({ primary, disabled = false, ...rest }: ButtonProps) {
  return h('vscode-button', {
    ...rest,
    class: 'control',
    disabled,
    appearance: primary ? 'primary' : 'secondary',
  });
}

interface ChoiceProps<Value> {
  label: string;
  options: Record<Value & string, string>;
  value: Value;
  onChange: (value: Value) => void;
}

/** Radio buttons, drawn as one strip. */
export function Switch<Value extends string>({ label, options, value, onChange }: ChoiceProps<Value>) {
  return (
    <div class="switch" role="radiogroup" aria-label={label}>
      {(Object.keys(options) as Value[]).map((option) => (
        <label key={option} class={option === value ? 'chosen' : ''}>
          <input type="radio" name={label} checked={option === value} onChange={() => onChange(option)} />
          {options[option]}
        </label>
      ))}
    </div>
  );
}

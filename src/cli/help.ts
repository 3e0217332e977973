import { Help, type HelpConfiguration } from '@commander-js/extra-typings';

export const HELP: HelpConfiguration = {
  subcommandTerm: (command) => command.name(),
  optionDescription(option) {
    // A default that the engine fills in is written in the description, and belongs with the choices.
    const text = Help.prototype.optionDescription
      .call(this, option)
      .replace(/\((default: [^()]*)\) \((choices: .*)\)$/, '($2, $1)');
    return option.mandatory ? `${text} (required)` : text;
  },
};

/** The text that ends a command's help. */
export const examples = (...commands: string[]) =>
  [
    '',
    commands.length > 1 ? 'Examples:' : 'Example:',
    ...commands.map((command) => `  misnomer ${command}`),
  ].join('\n');

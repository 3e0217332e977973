// What a model's name says: where the model is, and sometimes a credential that must not be shown.

export const COMMAND_PREFIX = 'cmd:';
export const HIDDEN = '***';

const KEY_LIKE = '(?:key|token|secret|passw(?:or)?d|auth|authorization|sig|signature|credentials?)';

/** Each has two groups: what stays, and the credential that follows it. */
const IN_URL = [
  new RegExp(`([?&#](?:[^=&#]*${KEY_LIKE}|code)=)([^&#]+)`, 'gi'),
  // Under any name, a long run of letters and digits is taken for a key.
  /([?&](?<!#.*)[^=&#]*=)((?=[^&#]*\d)[^&#]*[a-z\d]{20}[^&#]*)/gi,
];
const IN_COMMAND = [
  new RegExp(
    `(${KEY_LIKE}(?:=|:\\s+(?:Bearer\\s+|Basic\\s+)?)|\\s--?[\\w-]*${KEY_LIKE}\\s+|Bearer\\s+)("[^"]*"|'[^']*'|[^\\s"'&;]+)`,
    'gi',
  ),
  /(:\/\/)([^\s/?#]+)(?=@)/g,
];

const isUrl = (name: string) => /^https?:\/\//i.test(name);

export function isRemote(name: string): boolean {
  return name.startsWith(COMMAND_PREFIX) || isUrl(name);
}

/** A model's name as it may be shown and stored. */
export function publicName(name: string): string {
  if (!isRemote(name)) return name;
  // In a URL that does not parse, a password may hold any character.
  const user = URL.canParse(name) ? /(?<=^\w+:\/\/)[^/?#]*@/ : /(?<=^\w+:\/\/).*@/s;
  return patternsFor(name).reduce(
    (shown, pattern) => shown.replace(pattern, `$1${HIDDEN}`),
    name.replace(user, ''),
  );
}

/** A mistyped command can put a key anywhere in an error. */
export function withoutKeys(message: string): string {
  return message
    .replace(/(:\/\/)[^\s/:]*:\S*@/g, '$1')
    .replace(new RegExp(`(${KEY_LIKE}=)[^\\s"'&;]+`, 'gi'), `$1${HIDDEN}`);
}

/** The credentials in a URL's parameters or a command's arguments. */
export function credentialsIn(name: string): string[] {
  return patternsFor(name).flatMap((pattern) =>
    [...name.matchAll(pattern)].map((match) => match[2]!.replace(/^["']|["']$/g, '')),
  );
}

export function isKeyLike(variable: string): boolean {
  return new RegExp(`${KEY_LIKE}$`, 'i').test(variable);
}

const patternsFor = (name: string) => (isUrl(name) ? IN_URL : IN_COMMAND);

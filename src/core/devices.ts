export const DEVICES = ['auto', 'cpu', 'gpu'] as const;
export type DeviceChoice = (typeof DEVICES)[number];

/** The runtime's names for the devices that a choice can come to. */
export const PROVIDERS = ['cpu', 'webgpu', 'dml', 'coreml', 'cuda'] as const;
export type Provider = (typeof PROVIDERS)[number];

/** Where a model runs. One behind a command or a URL is `external`. */
export type Device = Provider | 'external';

export { REWARD_DEFAULTS, type Perturbation, type RewardOptions } from './options.js';
export { reward, rewardBatch, type Reward, type RewardItem } from './reward.js';
export type { SandboxOptions, TestRun, Tests } from './sandbox/options.js';
export { Sandbox } from './sandbox/sandbox.js';

export { REWARD_DEFAULTS, type Perturbation, type RewardOptions } from './options.js';
export { reward, rewardBatch, type Reward, type RewardItem } from './reward.js';

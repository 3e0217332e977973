/** Predictions that stand for the lack of one. A change to either is never a flip. */
export const NO_LABEL = '(no label)';
export const UNSTEADY = '(unsteady)';

export const isAnswer = (prediction: string) => prediction !== NO_LABEL && prediction !== UNSTEADY;

/** Stands for the logarithm of 0, so that every loss is a number that JSON can hold. */
export const IMPOSSIBLE = -100;

/** With less of its next token's probability, a language model was not about to give one of the labels. */
export const LEAST_SHARE_OF_LABELS = 0.25;

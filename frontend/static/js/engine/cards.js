/** Cards in the project's notation: `TD` is the ten of diamonds. */

export const RANKS = "A23456789TJQK";
export const UNKNOWN = "??";
export const ACE = 1;
export const KING = 13;

/** @param {string} card */
export const rank = (card) => RANKS.indexOf(card[0]) + 1;

/** @param {string} card */
export const suit = (card) => card[1];

/** @param {string} suitLetter */
export const isRed = (suitLetter) => suitLetter === "D" || suitLetter === "H";

/** The previous rank, wrapping from ace to king. @param {number} number */
export const rankBelow = (number) => (number === ACE ? KING : number - 1);

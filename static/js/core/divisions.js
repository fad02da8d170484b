// What a player is told about the division of their run.

/** @type {Record<string, string | undefined>} */
const REASONS = {
  foresight: 'its moves fit the coming tiles more closely than chance explains',
  duplicate: 'a long stretch of it matches another player’s earlier run',
  operator: 'whoever runs this site moved it there',
};

/**
 * Null for a run among people or bots, which needs no explanation.
 * @param {{division: string, reasons: string[]}} run
 */
export function freestyleNotice({ division, reasons }) {
  if (division !== 'freestyle') return null;
  const known = reasons.map((reason) => REASONS[reason]).filter(Boolean);
  const why = known.length > 0 ? ` because ${known.join(', and ')}` : '';
  return `This run is ranked in Freestyle${why}. It is kept, it feeds your streak, and your other runs are unaffected.`;
}

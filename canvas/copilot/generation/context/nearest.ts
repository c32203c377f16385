/** What a candidate is about. A word of its heading says more than one of its body. */
export interface Topic {
  heading: string;
  body: string;
}

const HEADING_WEIGHT = 3;
const STEM_LENGTH = 5;

const fillers = new Set(
  stemsOf(`a an and any are as at be by did do does each for from has have how i in is it its many me most much my
    of on one or our per show that the their them this to us was we were what when which who with`),
);

/** Best first, by the words that they share with the question, rare words counting most. Ties keep their order. */
export function byNearness<Candidate>(
  question: string,
  candidates: readonly Candidate[],
  topicOf: (candidate: Candidate) => Topic,
): Candidate[] {
  const entries = candidates.map((candidate) => {
    const { heading, body } = topicOf(candidate);
    return { candidate, heading: stemsOf(heading), all: stemsOf(`${heading} ${body}`), score: 0 };
  });
  const usualSize = entries.reduce((sum, { all }) => sum + all.size, 0) / entries.length;
  for (const stem of stemsOf(question)) {
    if (fillers.has(stem)) continue;
    const holders = entries.filter(({ all }) => all.has(stem));
    const rarity = Math.log(entries.length / holders.length);
    for (const entry of holders) {
      // A long body holds many words by chance.
      const bodyWeight = Math.min(1, usualSize / entry.all.size);
      entry.score += rarity * (entry.heading.has(stem) ? HEADING_WEIGHT : bodyWeight);
    }
  }
  return entries.sort((left, right) => right.score - left.score).map(({ candidate }) => candidate);
}

/** Crude, but enough for "failing", "failed" and "failures" to meet. */
function stemsOf(text: string): Set<string> {
  const words = text.toLowerCase().match(/[a-z]+/g) ?? [];
  return new Set(
    words.map((word) => word.replace(/(?<=...)(ures?|ing|ers?|e[ds]?|ly|s)$/, '').slice(0, STEM_LENGTH)),
  );
}

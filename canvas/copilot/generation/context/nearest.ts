/** What a candidate is about. A word of its heading says more than one of its body. */
export interface Topic {
  heading: string;
  body: string;
}

const HEADING_WEIGHT = 2;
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
  const asked = [...stemsOf(question)].filter((stem) => !fillers.has(stem));
  const topics = candidates.map(topicOf);
  const ofHeadings = scores(
    asked,
    topics.map(({ heading }) => heading),
  );
  const ofBodies = scores(
    asked,
    topics.map(({ body }) => body),
  );
  return candidates
    .map((candidate, index) => ({ candidate, score: HEADING_WEIGHT * ofHeadings[index]! + ofBodies[index]! }))
    .sort((left, right) => right.score - left.score)
    .map(({ candidate }) => candidate);
}

function scores(asked: readonly string[], texts: readonly string[]): number[] {
  const stemSets = texts.map(stemsOf);
  const rarityOf = (stem: string): number =>
    Math.log(texts.length / stemSets.filter((set) => set.has(stem)).length);
  return stemSets.map((stems) => {
    const sum = asked.filter((stem) => stems.has(stem)).reduce((total, stem) => total + rarityOf(stem), 0);
    // A long text holds many words by chance.
    return sum / Math.sqrt(stems.size + 1);
  });
}

/** Crude, but enough for "failing", "failed" and "failures" to meet. */
function stemsOf(text: string): Set<string> {
  const words = text.toLowerCase().match(/[a-z]+/g) ?? [];
  return new Set(
    words.map((word) => word.replace(/(?<=...)(ures?|ing|ers?|e[ds]?|ly|s)$/, '').slice(0, STEM_LENGTH)),
  );
}

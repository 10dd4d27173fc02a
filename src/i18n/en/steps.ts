/** The wording of worked solutions and explanations. */

const LEVELS = {
  levels: "the number of values that the attribute has",
  attributes: "the number of attributes",
  words:
    "the number of values that the attribute has (for words, the size of the vocabulary, or 2 if only presence counts)",
};

export const STEPS = {
  frequencyTitle: "Frequency table",
  frequencyIntro: "What was counted in each class. An arrow marks the values of this case.",
  total: "total",
  rows: "rows",
  allWords: (feature: string) => `${feature}: all its words`,
  allValues: (feature: string) => `${feature}: all its values`,
  likelihoodTitle: "Likelihood table",
  likelihoodIntro: "How likely each value of this case is within each class: its count n, out of the class's N.",
  laplace: (alpha: string, k: keyof typeof LEVELS) =>
    `The Laplace estimator adds α = ${alpha} to each count, and α·k below, where k is ${LEVELS[k]}.`,
  zero: (term: string, label: string) =>
    `Zero frequency: ${term} was never seen in ${label}. That one zero makes the whole product zero, whatever the rest says. The Laplace estimator (α above 0) prevents this.`,
  zeroSmoothed: (term: string, label: string, before: string, after: string) =>
    `Zero frequency: ${term} was never seen in ${label}. The Laplace estimator turns ${before} into ${after}, so that it does not erase the other evidence.`,
  zeroFloored: (term: string, label: string, before: string, floor: string) =>
    `Zero frequency: ${term} was never seen in ${label}. The floor turns ${before} into ${floor}, as R does, so that it does not erase the other evidence.`,
  density: {
    gaussian:
      "A numeric attribute uses the normal density with its class's mean μ and standard deviation σ. These values are approximate.",
    kernel:
      "A kernel density averages a normal curve of width h around each value v of the class. These values are approximate.",
    poisson: "A count uses the Poisson distribution with its class's rate λ. These values are approximate.",
  },
  theoremTitle: "Bayes' theorem",
  theoremIntro: "C is a class, and E is the evidence: all that is known of this case.",
  term: "term",
  meaning: "meaning",
  terms: [
    ["prior", "how common the class is"],
    ["likelihood", "how likely the evidence is in that class"],
    ["marginal", "how likely the evidence is in any class"],
    ["posterior", "how likely the class is, given the evidence"],
  ],
  productTitle: "Likelihood × prior",
  productIntro:
    "Naive Bayes takes the attributes as independent within a class, so their likelihoods multiply. The last factor is the prior.",
  normalisationTitle: "Normalisation",
  normalisationIntro:
    "The marginal is the sum of those products. Dividing each by it gives the posteriors, which add up to 1.",
  result: (label: string, probability: string) => `Prediction: ${label}, with probability ${probability}.`,
  tie: (labels: string, probability: string) =>
    `There is a tie: ${labels} each have probability ${probability}. The evidence does not choose between them.`,
  overruled: (label: string, probability: string) =>
    `The decision rule chose it, though ${label} is more probable (${probability}).`,
  abstained: (label: string, probability: string) =>
    `No prediction: the decision rule abstains. The most probable class is ${label} (${probability}).`,
  nothingToNormalise:
    "Every product is zero, and 0/0 is not a probability. Where zero counts are the cause, the Laplace estimator (α above 0) prevents this.",
  ruledOut: "No prediction: every class is ruled out.",
  noEvidence: "Nothing in this case is known to the model, so the posterior is the prior.",
  ignored: {
    missing: (names: string) => `Missing, so no evidence: ${names}.`,
    unseen: (names: string) => `Never seen in training, so no evidence: ${names}.`,
    constant: (names: string) => `Constant in training, so no evidence: ${names}.`,
  },
  question: {
    title: "Question",
    counted: "These were counted in each class.",
    theCase: (values: string) => `A new case has ${values}.`,
    emptyCase: "Nothing is known of a new case.",
    unsmoothed: "Use the counts as they are, without the Laplace estimator.",
    floor: (floor: string) => `Take a likelihood of zero as ${floor}.`,
    k: (feature: string, k: string) => `For ${feature}, k = ${k}.`,
    given: "These are given:",
    asks: [
      "a) Find each class's prior, and the likelihood of each value of the case in each class.",
      "b) Multiply each class's likelihoods and its prior.",
      "c) Find the posteriors. Which class does Naive Bayes predict?",
    ],
    askSum:
      "Add up each class's score. Find the posteriors, which are exp(score), normalised. Which class is predicted?",
  },
  sumTitle: "Weighted evidence",
  sumTuned:
    "Each class's score is a sum of logs: its prior, its bias, and each piece of evidence times its fitted weight. The posterior is exp(score), normalised.",
  sumComplement:
    "A complement model scores a class by how unlike the other classes the words are. The scores are not likelihoods; the posterior is exp(score), normalised.",
  plainTitle: "The textbook answer",
  plainIntro: "Plain Naive Bayes on the same counts, with no weights, shared bins or joint terms, goes as follows.",
  plainPosterior: "textbook posterior",
  evidence: "evidence",
  weight: "× weight",
  logPrior: "log prior",
  bias: "bias",
  sum: "sum",
  posterior: "posterior",
  others: (count: number) => `the other ${count} terms`,
  and: " and ",
  together: (covariance: "pooled" | "own", columns: number) =>
    `${columns === 1 ? "one of the" : columns} numbers together (${covariance === "pooled" ? "one covariance" : "each class's covariance"})`,
  everyWordAbsent: (feature: string) => `${feature}: with no word present`,
  absentWord: (feature: string, word: string) => `${feature}: without ${word}`,
  absentWords: (feature: string, count: string) => `${feature}: the ${count} absent words`,
};

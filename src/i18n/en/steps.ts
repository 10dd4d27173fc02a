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
  likelihoodTitle: "Likelihood table",
  likelihoodIntro: "How likely each value of this case is within each class: its count n, out of the class's N.",
  laplace: (alpha: string, k: keyof typeof LEVELS) =>
    `The Laplace estimator adds α = ${alpha} to each count, and α·k below, where k is ${LEVELS[k]}.`,
  zero: (term: string, label: string) =>
    `Zero frequency: ${term} was never seen in ${label}. That one zero makes the whole product zero, whatever the rest says. The Laplace estimator (α above 0) prevents this.`,
  zeroSmoothed: (term: string, label: string, before: string, after: string) =>
    `Zero frequency: ${term} was never seen in ${label}. The Laplace estimator turns ${before} into ${after}, so that it does not erase the other evidence.`,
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
  noEvidence: "Nothing in this case is known to the model, so the posterior is the prior.",
  ignored: {
    missing: (names: string) => `Missing, so no evidence: ${names}.`,
    unseen: (names: string) => `Never seen in training, so no evidence: ${names}.`,
    constant: (names: string) => `Constant in training, so no evidence: ${names}.`,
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
    `${columns} numbers together (${covariance === "pooled" ? "one covariance" : "each class's covariance"})`,
  everyWordAbsent: (feature: string) => `${feature}: with no word present`,
  absentWord: (feature: string, word: string) => `${feature}: without ${word}`,
  absentWords: (feature: string, count: string) => `${feature}: the ${count} absent words`,
};

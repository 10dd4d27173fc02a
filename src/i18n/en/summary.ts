/** The wording of a model's tables, an evaluation and an exploration. */

export const SUMMARY = {
  class: "class",
  rows: "rows",
  share: "share",
  prior: "prior",
  total: "total",
  values: "values",
  mean: "mean",
  deviation: "standard deviation",
  bandwidth: "bandwidth",
  frequentWords: "most frequent",
  tellingWords: "most telling",
  vocabulary: (size: string) => `vocabulary of ${size}`,
  textbookModel: (alpha: string) => `A textbook model, with the Laplace estimator at α = ${alpha}.`,
  tunedModel:
    "A tuned model. The tables show its counts and their plain likelihoods; it predicts with smoothed counts and these weights.",
  weights: (list: string) => `Weights: ${list}`,
  jointIntro: "Rows with each combination, and then what it adds to each class's score.",
  togetherIntro:
    "Each class's mean. The evidence is how near a row is to these, given how the columns vary with each other.",
  shortened: (rows: number) => `Shortened from ${rows} rows. --all shows every one.`,

  folds: (folds: number) => `Stratified ${folds}-fold cross-validation`,
  holdout: (share: string) => `Stratified holdout of ${share}`,
  groupFolds: (folds: number, column: string) => `${folds}-fold cross-validation, with no ${column} in two folds`,
  groupHoldout: (share: string, column: string) => `Holdout of about ${share}, with no ${column} on both sides`,
  byTime: (periods: number, column: string, from: string) =>
    `Test by ${column}, from ${from} on, ${periods === 1 ? "" : `in ${periods} periods, each `}after training on the earlier rows`,
  testWhere: (condition: string) => `Test on the rows where ${condition}`,
  savedModel: (file: string) => `Test of the saved model ${file}`.trim(),
  testFile: (file: string) => `Test on ${file}`,
  tested: (protocol: string, rows: string) => `${protocol}: ${rows} rows tested.`,
  threshold: (value: string) => `The positive class is chosen from a probability of ${value}.`,
  abstained: (rows: string, share: string) => `Abstained on ${rows} rows (${share}), which are not in the matrix.`,
  confusionAxes: "predicted ↓ actual →",
  confusionsTitle: (shown: number, all: number) => `The ${shown} commonest of ${all} kinds of confusion`,
  confusionsHead: ["actual", "predicted", "rows", "share of the actual class"],
  positive: (label: string) => `positive class: ${label}`,
  meanOfClasses: "class figures are means over the classes",
  reliabilityTitle: (positive: string | null) =>
    `Reliability of the probability of ${positive ?? "the predicted class"}`,
  probability: "probability",
  stated: "mean stated",
  observed: "observed",
  balancedTitle: "With the balanced rule (probability ÷ prior)",
  comparisonTitle: "On the same rows",
  rivals: { default: "default", independent: "independent", textbook: "textbook", majority: "always the majority" },
  metrics: {
    accuracy: { name: "Accuracy", sentence: "The share of all predictions that were right." },
    accuracyInterval: { name: "95% interval", sentence: "Where the accuracy on new rows of this kind probably lies." },
    noInformationRate: { name: "No-information rate", sentence: "The accuracy of always naming the largest class." },
    noInformationP: {
      name: "P-value [accuracy > no-information rate]",
      sentence: "A small value means that the model beats that by more than luck.",
    },
    kappa: { name: "Kappa", sentence: "Agreement beyond chance: 0 is guessing, and 1 is perfect." },
    mcnemarP: {
      name: "McNemar's p-value",
      sentence: "A small value means that one kind of mistake is more common than its opposite.",
    },
    sensitivity: {
      name: "Sensitivity",
      short: "Sens.",
      sentence: "Of the rows that are positive, the share that were caught.",
    },
    specificity: {
      name: "Specificity",
      short: "Spec.",
      sentence: "Of the rows that are not positive, the share that were cleared.",
    },
    positivePredictiveValue: {
      name: "Positive predictive value",
      short: "PPV",
      sentence: "Of the rows called positive, the share that are.",
    },
    negativePredictiveValue: {
      name: "Negative predictive value",
      short: "NPV",
      sentence: "Of the rows not called positive, the share that are not.",
    },
    f1: { name: "F1", sentence: "The harmonic mean of sensitivity and positive predictive value." },
    prevalence: { name: "Prevalence", short: "Prev.", sentence: "The share of rows that are positive." },
    detectionRate: {
      name: "Detection rate",
      short: "Det. rate",
      sentence: "The share of all rows that are positive and were caught.",
    },
    detectionPrevalence: {
      name: "Detection prevalence",
      short: "Det. prev.",
      sentence: "The share of all rows that were called positive.",
    },
    balancedAccuracy: {
      name: "Balanced accuracy",
      short: "Bal. acc.",
      sentence: "The mean of sensitivity and specificity, which a rare class cannot flatter.",
    },
    meanRecall: {
      name: "Mean recall",
      short: "Mean recall",
      sentence:
        "The share of each class that was caught, averaged over the classes, so that a rare one counts in full.",
    },
    logLoss: {
      name: "Log loss",
      short: "Log loss",
      sentence: "How honest the probabilities are. Lower is better, and confident mistakes cost most.",
    },
    brier: {
      name: "Brier score",
      short: "Brier",
      sentence: "The mean squared error of the probabilities. Lower is better.",
    },
    rocAuc: {
      name: "Area under ROC",
      short: "ROC area",
      sentence: "The chance that a positive row gets a higher probability than another row.",
    },
    averagePrecision: {
      name: "Area under precision-recall",
      sentence: "The mean precision over all thresholds. Guessing scores the prevalence.",
    },
  },

  balanceTitle: (target: string) => `Classes of ${target}`,
  rankingTitle: "Columns, by mutual information with the class",
  column: "column",
  kind: "kind",
  missing: "missing",
  information: "bits",
  kinds: { categorical: "categorical", number: "number", date: "date", text: "text" },
  /** The kinds of feature. Any other is shown by its own name. */
  featureKinds: {} as Record<string, string>,
  /** A computed column's values. */
  truths: { true: "true", false: "false" },
  columnsTitle: (rows: string) => `Columns, in ${rows} rows`,
  rest: { others: "(others)", missing: "(missing)" },
  span: (from: string, to: string) => `${from} to ${to}`,
  factorsTitle: (label: string) => `Risk factors for ${label}`,
  factorsIntro: (label: string) =>
    `Each group's rate of “${label}”, and how many times that is the rate of the attribute's largest group, with its 95% interval. The ratios are crude: each attribute is taken alone, adjusted for no other, so they show association and not cause.`,
  otherClass: (option: string) => `${option} chooses another class.`,
  rate: "rate",
  riskRatio: "risk ratio (95% CI)",
  oddsRatio: "odds ratio (95% CI)",
  reference: "reference",
  qualityTitle: "Data quality",
  qualityFine: "No likely codes for “unknown”, far outliers, twin levels, repeated rows or digit codes were found.",
  qualitySampled: (rows: string) =>
    `Numbers were searched, and their rows counted, in a sample of ${rows} rows; repeats in a smaller one.`,
  firstColumns: (shown: number, all: number) => `These are the first ${shown} of ${all} columns.`,
  quartiles: ["least", "1st quartile", "median", "3rd quartile", "greatest"],
  commonest: (shown: number, levels: number) => `The ${shown} most frequent of ${levels} levels.`,
  decision: (options: string) => `Its saved decision: ${options}`,
  cuts: (option: string) => `Suggested cut points: ${option}`,
  noCuts: "No cut point separates the classes well enough to suggest.",
  dependentTitle: "Strongly dependent pairs",
  dependentIntro:
    "Within a class, these say much the same, so plain Naive Bayes counts their evidence twice. The default model's weights allow for that.",
  shared: "shared",
};

export type Metric = keyof typeof SUMMARY.metrics;

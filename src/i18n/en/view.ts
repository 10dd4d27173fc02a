/** The wording of the report, and of the same views in the page. */

export const VIEW = {
  reportTitle: (target: string) => `Predicting ${target} with Naive Bayes`,
  positiveIs: (label: string) => `The positive class is ${label}.`,
  sections: {
    data: "The data",
    performance: "How well it predicts",
    plots: "Curves",
    importance: "What it relies on",
    distributions: "Each attribute by class",
    mistakes: "Confident mistakes",
  },
  command: "The command that made this report",
  dataIntro: (file: string, rows: string, attributes: number, target: string) =>
    `${file} has ${rows} labelled rows. ${target} is predicted from ${attributes} of its columns.`,
  tuned: "The model is tuned: numbers are cut into smoothed bins, and each attribute has a fitted weight.",
  textbook: "The model is plain Naive Bayes, as in a textbook.",
  mostImportant: (shown: number, all: number) => `These are the first ${shown} of ${all} attributes.`,
  confusion: "Confusion matrix",
  metrics: "Metrics",
  value: "value",
  plots: {
    roc: {
      title: "ROC",
      x: "1 − specificity",
      y: "sensitivity",
      caption: "Each point is a threshold. The nearer the top left corner, the better.",
    },
    precisionRecall: {
      title: "Precision and recall",
      x: "recall (sensitivity)",
      y: "precision",
      caption: "How often a positive call is right, as more of the positives are caught.",
    },
    reliability: {
      title: "Reliability",
      x: "stated probability",
      y: "observed share",
      caption: "Honest probabilities lie on the diagonal. Larger dots hold more rows.",
    },
  },
  importanceIntro:
    "How far each attribute's evidence sets the classes apart in an average test row, in log odds. A joint term is shared among its attributes.",
  nomogram: "Evidence of each value",
  nomogramIntro: (label: string) =>
    `The log odds that typical values add to ${label}, all on one scale. A case's values add up.`,
  joint: "Attributes together",
  jointIntro: (label: string) =>
    `The combinations that matter most, and the log odds that each adds to ${label}, on top of its values' own.`,
  togetherIntro: (columns: string) =>
    `These numbers are also read together, by how near a case is to each class's means: ${columns}.`,
  otherClasses: "the other classes",
  favours: (label: string) => `favours ${label}`,
  distributionsIntro: "Shares within each class, the most informative attributes first.",
  shareOfClass: "share of the class",
  mistakesIntro:
    "The test rows that the model got wrong with most confidence. They often show a wrong label or a missing attribute.",
  noMistakes: "The model made no mistakes on the test rows.",
  mistake: (predicted: string, probability: string, actual: string) =>
    `Predicted ${predicted} (${probability}), but it is ${actual}`,
};

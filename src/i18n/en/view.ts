/** The wording of the report, and of the same views in the page. */

export const VIEW = {
  reportTitle: (target: string) => `Predicting ${target} with Naive Bayes`,
  positiveIs: (label: string) => `The positive class is ${label}.`,
  overview: {
    what: (target: string, attributes: number, rows: string, file: string) =>
      `This report predicts ${target} from ${attributes === 1 ? "one attribute" : `${attributes} attributes`}, using ${rows} rows${file && ` of ${file}`}.`,
    prevalence: (share: string, label: string) => `Of those rows, ${share} are “${label}”.`,
    classes: (classes: number, label: string, share: string) =>
      `There are ${classes} classes; the largest, “${label}”, has ${share} of the rows.`,
    accuracy: (accuracy: string, label: string, guess: string) =>
      `On rows that it had not seen, the model is right ${accuracy} of the time; always answering “${label}” would be right ${guess} of the time.`,
    noBetter: "By accuracy alone, it is not clearly better than that guess.",
    caught: (sensitivity: string, label: string, flagged: string) =>
      `It finds ${sensitivity} of the “${label}” cases by flagging ${flagged} of all rows; flagging as many at random would find ${flagged}.`,
    precision: (share: string) => `Of the rows that it flags, ${share} really are such cases.`,
    neverFlags: (label: string) => `It never predicts “${label}”.`,
    meanRecall: (share: string, guess: string) =>
      `On average it finds ${share} of each class, where guessing finds ${guess}.`,
    matters: (names: readonly string[]) => `What matters most is ${new Intl.ListFormat("en-GB").format(names)}.`,
    nothingMatters: "No attribute carries much evidence.",
    contrast: (column: string, group: string, rate: string, label: string, reference: string, usual: string) =>
      `Where ${column} is “${group}”, ${rate} are “${label}”, against ${usual} where it is “${reference}”.`,
    words: (label: string, words: string) => `The words that most point to “${label}” are: ${words}.`,
  },
  aboutClass: (label: string) => `for ${label}`,
  noFactors: "Risk factors need attributes that are categories or numbers, and at least two classes.",
  heatMap:
    "Each row is an actual class and each column a predicted one, in the same order. The stronger a cell, the larger its share of the row; the diagonal is what was right.",
  byClass: "Each class against the rest",
  largestClasses: (shown: number, all: number) => `the ${shown} largest of ${all} classes`,
  notDrawn: (parts: string) => `Not drawn: ${parts}.`,
  outside: "beyond the axis",
  rowPlace: (row: string, file: string, filtered: boolean) =>
    `Row ${row}${filtered ? " of those selected" : ""}${file && ` in ${file}`}`,
  linePlace: (line: string) => `line ${line}`,
  sections: {
    factors: "Risk factors",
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
    `The log odds that a value adds to “${label}”, against the rest, in a case of which nothing else is known. Bars show the commonest values, all on one scale; a curve runs over a number's range, on its own scale.`,
  wordAlone: "Each word as a whole text by itself. Among other words, in a longer text, it counts for less.",
  logOdds: "log odds added",
  logScale: "log scale",
  joint: "Attributes together",
  jointIntro: (label: string) =>
    `The combinations that matter most, and the log odds that the joint term alone adds to “${label}”, against the rest.`,
  strongestTerms: (shown: number, all: number) => `These are the ${shown} strongest of ${all} joint terms.`,
  togetherIntro: (columns: string) =>
    `These numbers are also read together, by how near a case is to each class's means: ${columns}.`,
  otherClasses: "the other classes",
  favours: (label: string) => `favours ${label}`,
  distributionsIntro: "Shares within each class, the most informative attributes first.",
  shareOfClass: "share of the class",
  mistakesIntro:
    "The test rows that the model got wrong with most confidence. They often show a wrong label or a missing attribute.",
  noConfidentMistakes: "None: every row that was missed was missed by the decision rule, and not by its probabilities.",
  noMistakes: "The model made no mistakes on the test rows.",
  mistake: (predicted: string, probability: string, actual: string) =>
    `Predicted ${predicted} (${probability}), but it is ${actual}`,
};

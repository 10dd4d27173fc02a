import type { VIEW as English } from "../en/view.js";

export const VIEW: typeof English = {
  reportTitle: (target) => `Previsão de ${target} com Naive Bayes`,
  positiveIs: (label) => `A classe positiva é ${label}.`,
  overview: {
    what: (target, attributes, rows, file) =>
      `Este relatório prevê ${target} a partir de ${attributes === 1 ? "um atributo" : `${attributes} atributos`}, com ${rows} linhas${file && ` de ${file}`}.`,
    prevalence: (share, label) => `Dessas linhas, ${share} são “${label}”.`,
    classes: (classes, label, share) => `Há ${classes} classes; a maior, “${label}”, tem ${share} das linhas.`,
    accuracy: (accuracy, label, guess) =>
      `Em linhas que não tinha visto, o modelo acerta ${accuracy} das vezes; responder sempre “${label}” acertaria ${guess}.`,
    noBetter: "Só pela acurácia, ele não é claramente melhor que esse palpite.",
    caught: (sensitivity, label, flagged) =>
      `Ele encontra ${sensitivity} dos casos de “${label}” ao sinalizar ${flagged} de todas as linhas; sinalizar outras tantas ao acaso encontraria ${flagged}.`,
    precision: (share) => `Das linhas que ele sinaliza, ${share} são de fato desses casos.`,
    neverFlags: (label) => `Ele nunca prevê “${label}”.`,
    meanRecall: (share, guess) => `Em média, ele encontra ${share} de cada classe; um palpite encontra ${guess}.`,
    matters: (names) => `O que mais pesa: ${new Intl.ListFormat("pt-BR").format(names)}.`,
    nothingMatters: "Nenhum atributo traz muita evidência.",
    contrast: (column, group, rate, label, reference, usual) =>
      `Quando ${column} é “${group}”, ${rate} são “${label}”, contra ${usual} quando é “${reference}”.`,
    words: (label, words) => `As palavras que mais apontam para “${label}” são: ${words}.`,
  },
  aboutClass: (label) => `para ${label}`,
  noFactors: "Fatores de risco pedem atributos que sejam categorias ou números, e ao menos duas classes.",
  heatMap:
    "Cada linha é uma classe real e cada coluna uma classe prevista, na mesma ordem. Quanto mais forte a célula, maior a sua parte da linha; a diagonal são os acertos.",
  byClass: "Cada classe contra as demais",
  largestClasses: (shown, all) => `as ${shown} maiores de ${all} classes`,
  notDrawn: (parts) => `Fora do gráfico: ${parts}.`,
  outside: "além do eixo",
  rowPlace: (row, file, filtered) => `Registro ${row}${filtered ? " dos selecionados" : ""}${file && ` em ${file}`}`,
  linePlace: (line) => `linha ${line}`,
  sections: {
    factors: "Fatores de risco",
    data: "Os dados",
    performance: "Desempenho",
    plots: "Curvas",
    importance: "O que mais pesa",
    distributions: "Atributos por classe",
    mistakes: "Erros confiantes",
  },
  command: "O comando que gerou este relatório",
  dataIntro: (file, rows, attributes, target) =>
    `${file} tem ${rows} linhas rotuladas. A previsão de ${target} usa ${attributes} de suas colunas.`,
  tuned: "O modelo é ajustado: os números são cortados em faixas suavizadas, e cada atributo tem um peso estimado.",
  textbook: "O modelo é o Naive Bayes clássico, como no livro.",
  mostImportant: (shown, all) => `Estes são os ${shown} primeiros de ${all} atributos.`,
  confusion: "Matriz de confusão",
  metrics: "Métricas",
  value: "valor",
  plots: {
    roc: {
      title: "Curva ROC",
      x: "1 − especificidade",
      y: "sensibilidade",
      caption: "Cada ponto é um limiar. Quanto mais perto do canto superior esquerdo, melhor.",
    },
    precisionRecall: {
      title: "Precisão e revocação",
      x: "revocação (sensibilidade)",
      y: "precisão",
      caption: "Quantas previsões positivas acertam, à medida que mais positivos são detectados.",
    },
    reliability: {
      title: "Calibração",
      x: "probabilidade prevista",
      y: "proporção observada",
      caption: "Probabilidades honestas ficam na diagonal. Pontos maiores têm mais linhas.",
    },
  },
  importanceIntro:
    "O quanto a evidência de cada atributo afasta as classes em uma linha de teste típica, em logaritmo da chance. Um termo conjunto é repartido entre os seus atributos.",
  nomogram: "Evidência de cada valor",
  nomogramIntro: (label) =>
    `O que um valor soma ao logaritmo da chance de “${label}”, contra o resto, em um caso do qual nada mais se sabe. As barras mostram os valores mais comuns, todas na mesma escala; uma curva percorre a faixa de um número, em escala própria.`,
  wordAlone: "Cada palavra como se fosse o texto inteiro. Entre outras, em um texto mais longo, ela pesa menos.",
  logOdds: "log da chance somado",
  logScale: "escala log",
  joint: "Atributos em conjunto",
  jointIntro: (label) =>
    `As combinações que mais pesam e o que o termo conjunto, sozinho, soma ao log da chance de “${label}”, contra o resto.`,
  strongestTerms: (shown, all) => `Estes são os ${shown} mais fortes de ${all} termos conjuntos.`,
  togetherIntro: (columns) =>
    `Estes números também são lidos juntos, pela proximidade do caso às médias de cada classe: ${columns}.`,
  otherClasses: "as outras classes",
  favours: (label) => `favorece ${label}`,
  distributionsIntro: "Proporções dentro de cada classe, dos atributos mais informativos para os menos.",
  shareOfClass: "proporção da classe",
  mistakesIntro:
    "As linhas de teste que o modelo errou com mais confiança. Costumam revelar um rótulo errado ou um atributo que falta.",
  noConfidentMistakes: "Nenhum: toda linha não acertada se deve à regra de decisão, e não às probabilidades.",
  noMistakes: "O modelo não errou nenhuma linha de teste.",
  mistake: (predicted, probability, actual) => `Previu ${predicted} (${probability}), mas é ${actual}`,
};

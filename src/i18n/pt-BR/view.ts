import type { VIEW as English } from "../en/view.js";

export const VIEW: typeof English = {
  reportTitle: (target) => `Previsão de ${target} com Naive Bayes`,
  positiveIs: (label) => `A classe positiva é ${label}.`,
  sections: {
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
    `O que valores típicos somam ao logaritmo da chance de ${label}, todos na mesma escala. Os valores de um caso se somam.`,
  joint: "Atributos em conjunto",
  jointIntro: (label) =>
    `As combinações que mais pesam e o log da chance que cada uma soma a ${label}, além do que somam os seus valores.`,
  togetherIntro: (columns) =>
    `Estes números também são lidos juntos, pela proximidade do caso às médias de cada classe: ${columns}.`,
  otherClasses: "as outras classes",
  favours: (label) => `favorece ${label}`,
  distributionsIntro: "Proporções dentro de cada classe, dos atributos mais informativos para os menos.",
  shareOfClass: "proporção da classe",
  mistakesIntro:
    "As linhas de teste que o modelo errou com mais confiança. Costumam revelar um rótulo errado ou um atributo que falta.",
  noMistakes: "O modelo não errou nenhuma linha de teste.",
  mistake: (predicted, probability, actual) => `Previu ${predicted} (${probability}), mas é ${actual}`,
};

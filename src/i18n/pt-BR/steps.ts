import type { STEPS as English } from "../en/steps.js";

const LEVELS = {
  levels: "o número de valores do atributo",
  attributes: "o número de atributos",
  words: "o número de valores do atributo (para palavras, o tamanho do vocabulário, ou 2 se só a presença conta)",
};

export const STEPS: typeof English = {
  frequencyTitle: "Tabela de frequência",
  frequencyIntro: "O que foi contado em cada classe. A seta marca os valores deste caso.",
  total: "total",
  rows: "linhas",
  allWords: (feature) => `${feature}: todas as palavras`,
  allValues: (feature) => `${feature}: todos os valores`,
  likelihoodTitle: "Tabela de verossimilhança",
  likelihoodIntro:
    "Quão provável é cada valor deste caso dentro de cada classe: sua contagem n, sobre o total N da classe.",
  laplace: (alpha, k) =>
    `O estimador de Laplace soma α = ${alpha} a cada contagem e α·k ao denominador, em que k é ${LEVELS[k]}.`,
  zero: (term, label) =>
    `Frequência zero: ${term} nunca apareceu em ${label}. Esse único zero anula o produto inteiro, diga o resto o que disser. O estimador de Laplace (α acima de 0) evita isso.`,
  zeroSmoothed: (term, label, before, after) =>
    `Frequência zero: ${term} nunca apareceu em ${label}. O estimador de Laplace transforma ${before} em ${after}, para não apagar as outras evidências.`,
  zeroFloored: (term, label, before, floor) =>
    `Frequência zero: ${term} nunca apareceu em ${label}. O piso transforma ${before} em ${floor}, como no R, para não apagar as outras evidências.`,
  density: {
    gaussian:
      "Um atributo numérico usa a densidade normal, com a média μ e o desvio padrão σ da classe. Estes valores são aproximados.",
    kernel:
      "A densidade por kernel é a média de curvas normais de largura h em torno de cada valor v da classe. Estes valores são aproximados.",
    poisson: "Uma contagem usa a distribuição de Poisson, com a taxa λ da classe. Estes valores são aproximados.",
  },
  theoremTitle: "Teorema de Bayes",
  theoremIntro: "C é uma classe, e E é a evidência: tudo o que se sabe deste caso.",
  term: "termo",
  meaning: "significado",
  terms: [
    ["a priori", "quão comum é a classe"],
    ["verossimilhança", "quão provável é a evidência nessa classe"],
    ["probabilidade marginal", "quão provável é a evidência em qualquer classe"],
    ["a posteriori", "quão provável é a classe, dada a evidência"],
  ],
  productTitle: "Verossimilhança × a priori",
  productIntro:
    "O Naive Bayes supõe que os atributos são independentes dentro de cada classe, então as verossimilhanças se multiplicam. O último fator é a probabilidade a priori.",
  normalisationTitle: "Normalização",
  normalisationIntro:
    "A probabilidade marginal é a soma desses produtos. Dividindo cada um por ela, temos as probabilidades a posteriori, que somam 1.",
  result: (label, probability) => `Previsão: ${label}, com probabilidade ${probability}.`,
  tie: (labels, probability) =>
    `Há um empate: ${labels} têm a mesma probabilidade, ${probability}. A evidência não decide entre as classes.`,
  overruled: (label, probability) =>
    `A escolha é da regra de decisão, embora ${label} seja mais provável (${probability}).`,
  abstained: (label, probability) =>
    `Sem previsão: a regra de decisão se abstém. A classe mais provável é ${label} (${probability}).`,
  nothingToNormalise:
    "Todos os produtos são zero, e 0/0 não é uma probabilidade. Quando a causa são contagens zero, o estimador de Laplace (α acima de 0) evita isso.",
  ruledOut: "Sem previsão: todas as classes foram descartadas.",
  noEvidence: "O modelo não conhece nada deste caso, então a probabilidade a posteriori é igual à a priori.",
  ignored: {
    missing: (names) => `Sem evidência, por valor ausente: ${names}.`,
    unseen: (names) => `Sem evidência, por não aparecer no treino: ${names}.`,
    constant: (names) => `Sem evidência, por ser constante no treino: ${names}.`,
  },
  question: {
    title: "Questão",
    counted: "Estas são as contagens de cada classe.",
    theCase: (values) => `Um novo caso tem ${values}.`,
    emptyCase: "Nada se sabe de um novo caso.",
    unsmoothed: "Use as contagens como estão, sem o estimador de Laplace.",
    floor: (floor) => `Troque uma verossimilhança zero por ${floor}.`,
    k: (feature, k) => `Para ${feature}, k = ${k}.`,
    given: "São dados:",
    asks: [
      "a) Calcule a probabilidade a priori de cada classe e a verossimilhança de cada valor do caso em cada classe.",
      "b) Multiplique as verossimilhanças de cada classe e a sua probabilidade a priori.",
      "c) Calcule as probabilidades a posteriori. Qual classe o Naive Bayes prevê?",
    ],
    askSum:
      "Some o escore de cada classe. Calcule as probabilidades a posteriori, que são exp(escore), normalizadas. Qual classe é prevista?",
  },
  sumTitle: "Evidência ponderada",
  sumTuned:
    "O escore de cada classe é uma soma de logaritmos: a probabilidade a priori, o viés e cada evidência vezes o seu peso ajustado. A probabilidade a posteriori é exp(escore), normalizada.",
  sumComplement:
    "O modelo de complemento pontua uma classe pelo quanto as palavras destoam das outras classes. Os escores não são verossimilhanças; a probabilidade a posteriori é exp(escore), normalizada.",
  plainTitle: "A resposta do livro",
  plainIntro: "O Naive Bayes clássico, com as mesmas contagens, sem pesos e sem suavizar as faixas, fica assim.",
  plainPosterior: "a posteriori do livro",
  evidence: "evidência",
  weight: "× peso",
  logPrior: "log a priori",
  bias: "viés",
  sum: "soma",
  posterior: "a posteriori",
  others: (count) => `os outros ${count} termos`,
  and: " e ",
  together: (covariance, columns) =>
    `${columns === 1 ? "um dos" : columns} números juntos (${covariance === "pooled" ? "covariância comum" : "covariância de cada classe"})`,
  everyWordAbsent: (feature) => `${feature}: sem nenhuma palavra`,
  absentWord: (feature, word) => `${feature}: sem ${word}`,
  absentWords: (feature, count) => `${feature}: as ${count} palavras ausentes`,
};

import { type ANALYSIS as English, keepingFirst, leavingOut, type Strays } from "../en/analysis.js";
import { listed, type NameOption, quoted } from "../problem.js";
import { written } from "./drift.js";
import { at } from "./place.js";

const rows = (count: number): string => `${count} ${count === 1 ? "linha" : "linhas"}`;
const remedy = (d: Strays, o: NameOption): string =>
  `${d.where ? "deixe essas linhas de fora" : "trate como ausente"} com ${leavingOut(d, o)}`;

export const ANALYSIS: typeof English = {
  "no-class-shared": (d) =>
    `${at(d)}nenhuma classe das linhas de teste (${listed(d.labels)}) está entre as do treino (${listed(d.classes)}). Escreva-as do mesmo modo.`,
  "classes-untrained": (d) =>
    `As linhas de teste têm classes que faltam no treino, e que nunca são previstas: ${listed(d.labels)}.`,
  "test-is-training": (d, o) =>
    `${at(d)}estas linhas estão todas no treino, e testar nelas favoreceria o modelo. Para testar em parte de uma tabela, escolha essa parte com ${o("testWhere")}. ${o("where")} vale para as duas tabelas.`,
  "tested-on-training": () => "Estas são as próprias linhas do treino, e por isso as medidas favorecem o modelo.",
  "test-where-empty": (d, o) =>
    `${at(d)}${o("testWhere")} precisa valer para algumas linhas rotuladas, as de teste, e não para outras, as de treino. Uma das duas partes está vazia.`,
  "option-strict-needs-test": (_, o) =>
    `${o("strict")} compara as linhas de teste com as do treino, e por isso precisa de ${o("test")}, ${o("testWhere")} ou ${o("model")}.`,
  "option-test-where-function": (_, o) =>
    `Para linhas na memória, ${o("testWhere")} é uma função da linha. SQL é para arquivos, em ingenuo/node.`,
  "one-group": (d) =>
    `${at(d)}${d.column} precisa de ao menos dois valores diferentes, para treinar com uns e testar com outros.`,
  "not-a-time": (d, o) =>
    `${at(d)}${o("byTime")} precisa de datas ou números, e ${d.column} não tem nenhum dos dois. Calcule uma coluna assim com ${o("define")}.`,
  "rows-untimed": (d) => `Linhas deixadas de fora por não terem ${d.column}: ${d.rows}.`,
  "classes-in-one-fold": (d) =>
    `Estas classes foram testadas em um modelo que não aprendeu nenhuma linha delas, e não podia prevê-las: ${listed(d.labels)}. As cópias de uma linha ficam na mesma parte.`,
  "split-on-sample": (d) =>
    `As linhas ficam no cluster; por isso estas partições foram treinadas e testadas em uma amostra de ${d.rows}.`,
  "positive-is-negative": (d, o) =>
    `A sensibilidade se refere a ${quoted(d.label)}, a classe mais rara. Para que se refira a ${quoted(d.other)}, acrescente ${o("positive", d.other)}`,

  "bad-labels": (d) =>
    `${at(d)}uma tabela de rótulos tem o cabeçalho coluna,valor,rótulo (ou column,value,label). Uma linha sem valor dá nome à própria coluna.`,
  "labels-not-utf-8": (d) =>
    `${at(d)}uma tabela de rótulos deve estar em UTF-8. Salve-a como "CSV UTF-8" ou como .xlsx.`,
  "labels-collide": (d) => `Duas classes de ${d.column} têm o rótulo ${quoted(d.label)}. Dê um a cada uma.`,
  "labels-unused": (d) => `Os rótulos citam colunas que os dados não têm: ${listed(d.columns)}.`,

  "likely-unknown": (d, o) =>
    `${d.column}: ${d.values.join("; ")} (${rows(d.rows)}) parece um código de "ignorado". Se for, trate como ausente com ${leavingOut({ ...d, values: [...d.values, ...d.marks] }, o)}`,
  "far-outliers": (d, o) =>
    `${d.column}: ${d.values.map(written).join("; ")}${d.where ? "; …" : ""} (${rows(d.rows)}) está longe dos demais, que vão de ${written(d.low)} a ${written(d.high)}. Se for impossível, ${remedy(d, o)}`,
  "few-negatives": (d, o) =>
    `${d.column} fica abaixo de zero em ${rows(d.rows)}, até ${written(d.values[0])}. Se isso for impossível, ${remedy(d, o)}`,
  "twin-levels": (d, o) =>
    `${d.column}: ${d.pairs.map((pair) => pair.map(quoted).join(" e ")).join("; ")} podem ser o mesmo valor escrito de dois modos. Se forem, junte-os, no treino e na previsão, com ${o("define", d.sql, [d.column])}`,
  "repeated-rows": (d, o) =>
    `De ${rows(d.of)}, ${d.rows} ${d.rows === 1 ? "repete" : "repetem"} uma anterior em todas as colunas. As cópias ficam na mesma partição, mas todas são contadas.${d.sql ? ` Se foram digitadas duas vezes, fique com uma de cada com ${keepingFirst(d.sql, d.name, o)}` : ""}`,
  "digit-codes": (d, o) =>
    `Estas são lidas como quantidades, mas parecem códigos: ${listed(d.columns, 20)}. Se forem, acrescente ${o("features", "categorical", d.columns.slice(0, 20))}`,
};

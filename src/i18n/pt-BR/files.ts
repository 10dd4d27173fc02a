import type { FILES as English } from "../en/files.js";
import { listed, quoted } from "../problem.js";
import { at } from "./place.js";

const CAUSES: Record<string, string> = {
  EACCES: "permissão negada",
  EPERM: "permissão negada",
  EROFS: "o disco é só de leitura",
  ENOTDIR: "parte do caminho não é uma pasta",
  ELOOP: "os links formam um círculo",
  EISDIR: "é uma pasta",
  ENOENT: "a pasta não existe",
  ENOSPC: "o disco está cheio",
  EDQUOT: "a cota de disco acabou",
  EFBIG: "passaria do limite de tamanho de arquivo",
  Z_BUF_ERROR: "os dados compactados estão incompletos",
  Z_DATA_ERROR: "os dados compactados estão danificados",
};

export const FILES: typeof English = {
  "file-not-found": (d) => `${at(d)}arquivo não encontrado.`,
  "cannot-read": (d) => `${at(d)}não foi possível ler: ${CAUSES[d.cause] ?? d.cause}.`,
  "cannot-write": (d) =>
    `${at(d)}não foi possível gravar: ${CAUSES[d.cause] ?? d.cause}. O arquivo anterior, se havia, está intacto.`,
  "output-cut-short": (d) => `A saída ficou incompleta: ${CAUSES[d.cause] ?? d.cause}.`,
  "temporary-folder": (d) =>
    `${at(d)}não é possível gravar arquivos temporários aqui: ${CAUSES[d.cause] ?? d.cause}. Indique outra pasta em TMPDIR.`,
  "duckdb-needed": (d) =>
    `${at(d)}isto precisa do DuckDB, que não está instalado ou não pôde ser carregado (${d.cause}). Ele lê arquivos grandes, vários arquivos, Parquet e JSON, grava Parquet e executa SQL. Instale o ingenuo de novo sem --omit=optional.`,
  "overwrites-input": (d) => `${at(d)}este arquivo é uma entrada do comando e seria sobrescrito. Escolha outra saída.`,
  "model-locked": (d) => `${at(d)}outro processo está atualizando o modelo. Nada foi alterado; tente de novo.`,
  "mixed-inputs": (d) => `${at(d)}e-mails não podem ser lidos como tabela, nem junto com uma.`,
  "no-documents": (d) =>
    `${at(d)}a pasta não tem arquivos .txt, .eml, mbox ou Maildir. Para ler várias tabelas, passe um padrão entre aspas, como "pasta/*.csv".`,
  "bad-mail": (d) => `${at(d)}não foi possível ler a mensagem: ${d.reason}`,
  "not-a-mail-model": (d) =>
    `O modelo precisa da coluna ${quoted(d.column)}, que uma mensagem não tem. Treine-o com pastas de e-mails.`,
  "row-not-found": (d) => `${at(d)}não existe a linha ${d.wanted}. A última é a ${d.rows}.`,
  "engine-failed": (d) => `Não foi possível ler os dados. ${d.reason}`,
  "text-not-exportable": (d) =>
    `${d.column} é texto ou contagem de termos. O SQL não separa palavras exatamente como o tokenizador, então este modelo não pode virar uma consulta. Use predict, que traz as linhas.`,
  "query-failed": (d) => `O Trino não concluiu a consulta: ${d.reason}`,
  "query-too-long": (d, o) =>
    `A consulta tem ${d.length} caracteres, e o Trino aceita até ${d.most}. Use menos colunas ou níveis, ou preveja sem ${o("into")}.`,
  "cluster-refused": (d) =>
    `${d.server} recusou as credenciais. Confira o usuário no endereço e TRINO_PASSWORD ou TRINO_TOKEN no ambiente.`,
  "cluster-unreachable": (d) => `${d.server} não respondeu como um Trino (${d.cause}). Nada foi salvo.`,
  "table-exists": (d) => `A tabela ${d.table} já existe e nunca é substituída. Apague-a ou escolha outro nome.`,
  "port-in-use": (d, o) => `Não foi possível usar a porta ${d.port}. Escolha outra com ${o("port")}.`,

  "option-bad-sql": (d) =>
    `A expressão ${quoted(d.sql)} não funciona: ${d.reason.replace(/[.!]$/, "")}. As colunas são ${listed(d.columns, 30)}.`,
  "option-bad-delimiter": (d) => `O separador deve ser um único caractere, ou "tab", e não ${quoted(d.value)}.`,
  "option-sql-on-documents": (_, o) =>
    `${o("where")} e ${o("define")} funcionam com tabelas, não com pastas ou e-mails.`,
  "option-bad-address": () =>
    "Uma tabela do Trino é indicada como trino://usuario@servidor:porta/catalogo/esquema/tabela.",
  "option-password-in-address": () =>
    "Uma senha no endereço apareceria no histórico do terminal e na lista de processos. Coloque-a em TRINO_PASSWORD.",
  "option-bad-into": (d, o) =>
    `${o("into")} recebe catalogo.esquema.tabela, com dados no Trino, e recebeu ${quoted(d.value)}.`,
  "option-bad-output": (d) => `${at(d)}as previsões são gravadas como .csv, .tsv, .jsonl, .json ou .parquet.`,
  "option-name-taken": (d, o) =>
    `A saída já tem uma coluna ${quoted(d.column)}. Copie-a para outro nome com ${o("define")} e mantenha a cópia.`,

  "files-skipped": (d) =>
    `Arquivos ignorados por não serem .txt, .eml, mbox ou Maildir: ${d.count}, como ${d.example}.`,
  "rows-without-evidence": (d) =>
    `Linhas sem nada que o modelo conheça, que receberam a probabilidade a priori: ${d.rows}.`,
};

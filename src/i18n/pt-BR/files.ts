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

const FOREIGN = {
  xls: "uma planilha do Excel de outro tipo (.xls ou .xlsb), ou com senha. No Excel ou no LibreOffice, salve-a como .xlsx ou CSV",
  ods: "um arquivo OpenDocument (.ods). No LibreOffice, salve-o como .xlsx ou CSV",
  spss: 'um arquivo do SPSS (.sav). Exporte-o como CSV, por exemplo com write.csv(haven::as_factor(haven::read_sav(arquivo)), "dados.csv") no R',
  stata: "um arquivo do Stata (.dta). Exporte-o como CSV, por exemplo com export delimited no Stata",
  sas: "um arquivo do SAS. Exporte-o como CSV, por exemplo com PROC EXPORT",
  r: 'um arquivo do R (.rds ou .RData). Exporte-o como CSV, por exemplo com write.csv(readRDS(arquivo), "dados.csv")',
  arrow: "um arquivo Arrow ou Feather. Exporte-o como Parquet ou CSV, por exemplo com to_parquet no pandas",
  sqlite:
    'um banco SQLite. Exporte uma tabela como CSV, por exemplo com sqlite3 -header -csv ARQUIVO "SELECT * FROM nome"',
  pickle: "um arquivo pickle, NumPy ou HDF5. Exporte-o como CSV ou Parquet, por exemplo com to_csv no pandas",
  document: "um documento PDF, HTML ou XML. Abra a tabela em uma planilha e salve-a como .xlsx ou CSV",
  packed: "um arquivo compactado com bzip2, xz, zstd, 7-Zip, RAR ou tar. Descompacte-o antes; só gzip e zip são lidos",
  libsvm:
    "o formato esparso do LIBSVM e do SVMlight. Exporte-o como CSV, por exemplo após load_svmlight_file no scikit-learn",
  fasttext: "o formato do fastText. Exporte-o como CSV, com uma coluna para o rótulo e outra para o texto",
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
  "foreign-format": (d) => `${at(d)}isto é ${FOREIGN[d.format]}.`,
  "command-line-format": (d) =>
    `${at(d)}Parquet, JSON e gzip só são lidos pela linha de comando. Salve a tabela como CSV.`,
  "bad-archive": (d) =>
    `${at(d)}o zip está incompleto ou danificado, ou tem senha ou uma compactação incomum. Baixe-o de novo ou descompacte-o.`,
  "no-table": (d) => `${at(d)}o zip não tem nenhuma tabela. Seus arquivos são: ${listed(d.files) || "nenhum"}.`,
  "several-tables": (d, o) =>
    `${at(d)}o zip tem várias tabelas: ${listed(d.files, 30)}. Escolha uma, por exemplo com ${o("sheet", d.files[0])}.`,
  "bad-dbf": (d) => `${at(d)}isto não é um arquivo DBF ou DBC, ou o cabeçalho está danificado.`,
  "bad-dbc": (d) => `${at(d)}os registros compactados do DBC estão incompletos ou danificados. Baixe-o de novo.`,
  "records-missing": (d) =>
    `${at(d)}o arquivo está incompleto: tem ${d.found} de seus ${d.declared} registros. Baixe-o de novo.`,
  "duplicate-field": (d) =>
    `${at(d)}dois campos se chamam ${quoted(d.column)}. Renomeie um no programa que criou o arquivo.`,
  "json-not-rows": (d) =>
    `${at(d)}este JSON não é uma lista de objetos, nem um objeto por linha, com um para cada registro. Se veio do pandas, use to_json(orient="records").`,
  "fields-left-out": (d) =>
    `${at(d)}campos deixados de fora por serem memorandos ou dados binários: ${listed(d.columns)}.`,
  "no-documents": (d) =>
    `${at(d)}a pasta não tem arquivos .txt, .eml, mbox ou Maildir. Para ler várias tabelas, passe um padrão entre aspas, como "pasta/*.csv".`,
  "nothing-to-learn": (d) => `${at(d)}não há mensagem nem texto com que aprender.`,
  "bad-mail": (d) => `${at(d)}não foi possível ler a mensagem: ${d.reason}`,
  "not-a-mail-model": (d) =>
    `O modelo precisa da coluna ${quoted(d.column)}, que uma mensagem não tem. Treine-o com pastas de e-mails.`,
  "row-not-found": (d) => `${at(d)}não existe a linha ${d.wanted}. A última é a ${d.rows}.`,
  "engine-failed": (d) => `Não foi possível ler os dados. ${d.reason}`,
  "text-not-exportable": (d) =>
    `${d.column} é texto ou contagem de termos. O SQL não separa palavras exatamente como o tokenizador, então este modelo não pode virar uma consulta. Use predict, que traz as linhas.`,
  "names-collide": (d) =>
    `O SQL tomaria ${d.names.map((name) => JSON.stringify(name)).join(" e ")} por um só nome, pois este banco ${d.bytes ? `lê só os primeiros ${d.bytes} bytes` : "não distingue maiúsculas de minúsculas"}. Renomeie uma das colunas ou classes.`,
  "query-too-wide": (d) =>
    `A consulta precisa de ${d.columns} colunas, e este banco aceita até ${d.most}. Use menos classes ou atributos, ou exporte para o DuckDB.`,
  "option-pattern-unknown": (d, o) =>
    `A consulta é escrita sem ver a tabela, então ${o("keep")} precisa de nomes inteiros, e não de ${quoted(d.value)}.`,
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
  "option-not-in-sql": (d, o) => `${o(d.option)} não pode ser feito em SQL. Use predict.`,
  "option-name-taken": (d, o) =>
    `A saída já tem uma coluna ${quoted(d.column)}. Copie-a para outro nome com ${o("define")} e mantenha a cópia.`,

  "names-have-capitals": (_, o) =>
    `Há nomes com maiúsculas. Se a tabela foi criada sem aspas em volta deles, o PostgreSQL os tem em minúsculas: use ${o("unquoted")}.`,
  "files-skipped": (d) =>
    `Arquivos ignorados por não serem .txt, .eml, mbox ou Maildir: ${d.count}, como ${d.example}.`,
  "mailbox-classes": (d) =>
    `Lida como uma só caixa de correio. Ham: ${listed(d.ham)}. Spam: ${listed(d.spam) || "nenhuma pasta, pois nenhuma se chama Junk ou Spam"}.`,
  "mail-folders-left-out": (d) => `Pastas de e-mail deixadas de fora: ${listed(d.folders)}.`,
  "messages-deleted": (d) => `Mensagens deixadas de fora por estarem marcadas como excluídas: ${d.count}.`,
  "documents-empty": (d) => `Documentos deixados de fora por estarem vazios: ${d.count}.`,
  "messages-known": (d) => `Mensagens que já estavam contadas, e contam uma só vez: ${d.count}.`,
  "messages-moved": (d) => `Mensagens tiradas da classe que tinham antes: ${d.count}.`,
  "rows-ruled-out": (d, o) =>
    `Todas as classes têm probabilidade 0 ${d.count === 1 ? "no registro" : `em ${d.count} registros:`} ${d.rows.join(", ")}${d.count > d.rows.length ? ", …" : ""}, e ali não há previsão. Se a causa são contagens zero, treinar com ${o("laplace")} acima de 0 evita isso.`,
  "rows-without-evidence": (d) =>
    `Linhas sem nada que o modelo conheça, que receberam a probabilidade a priori: ${d.rows}.`,
};

# R's naivebayes with data.table or readxl, or e1071 with base R. Prints JSON with the first rows' log odds of the first class.
arguments <- commandArgs(trailingOnly = TRUE)
task <- arguments[1]
path <- arguments[2]

if (task == "e1071") {
  frame <- read.csv(path, stringsAsFactors = TRUE)
  model <- e1071::naiveBayes(y ~ ., frame, laplace = 1)
  answer <- predict(model, frame[1:100, ], type = "raw")
} else {
  suppressMessages(library(naivebayes))
  data.table::setDTthreads(0)
  brazilian <- endsWith(path, "true.csv")
  frame <- if (endsWith(path, ".xlsx")) {
    as.data.frame(unclass(readxl::read_excel(path)), stringsAsFactors = TRUE)
  } else {
    data.table::fread(path, stringsAsFactors = TRUE, na.strings = "", dec = if (brazilian) "," else ".", data.table = FALSE)
  }
  y <- frame$y
  frame$y <- NULL
  if (task == "quarter") {
    test <- seq_along(y) %% 4 == 0
    words <- as.matrix(frame)
    answer <- predict(bernoulli_naive_bayes(words[!test, ], y[!test], laplace = 1), words[test, ], type = "prob")[1:100, ]
  } else {
    model <- suppressWarnings(naive_bayes(frame, y, laplace = 1))
    answer <- suppressWarnings(predict(model, frame[1:100, ], type = "prob"))
  }
}
cat(sprintf('{"odds": [%s]}\n', paste(sprintf("%.15g", log(answer[, 1] / answer[, 2])), collapse = ",")))

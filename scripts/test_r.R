# Runs the recipe of docs/analysis.md on every kind of CSV. It needs jsonlite, and the program built.
# Run it from the top of the project: Rscript scripts/test_r.R

program <- normalizePath(Sys.getenv("LUDO", "target/debug/ludo"))
page <- paste(readLines("docs/analysis.md", encoding = "UTF-8"), collapse = "\n")
commands <- readLines("tests/every_csv.txt")
seed <- "18446744073709551615"

block <- function(language) sub(paste0("(?s).*?```", language, "\n(.*?)\n```.*"), "\\1", page, perl = TRUE)
ludo <- function(line) {
  stopifnot(system2(program, line, stdout = FALSE, stderr = FALSE, input = rep("", 500)) == 0)
}
enter_new_folder <- function() {
  dir.create(folder <- tempfile())
  setwd(folder)
}

check_sheet <- function(path, names) {
  frame <- read_ludo_csv(path)
  cells <- scan(path, "", sep = ",", quote = "\"", na.strings = character(), encoding = "UTF-8", quiet = TRUE)
  cells <- matrix(cells, ncol = ncol(frame), byrow = TRUE)
  stopifnot(identical(names(frame), cells[1, ]))
  for (column in seq_along(frame)) {
    written <- sub("^'", "", cells[-1, column])
    read <- frame[[column]]
    is_text <- written %in% c(names, seed)
    is_flag <- written %in% c("true", "false")
    is_right <- identical(is.na(read), written == "") &&
      (!any(is_text) || identical(read[is_text], written[is_text])) &&
      (!any(is_flag) || identical(read[is_flag], written[is_flag] == "true")) &&
      (!is.numeric(read) || identical(as.numeric(read), as.numeric(written)))
    if (!is_right) stop(path, ": `", names(frame)[column], "` is misread with the names ", toString(names))
  }
}

enter_new_folder()
ludo(sub("^ludo ", "", block("sh")))
eval(parse(text = block("r")))
stopifnot(identical(results$seed, c(seed, seed)), is.numeric(results$win_rate))

for (names in list(c("None", "NA"), c("007", "1e3"), c("TRUE", "FALSE"), c("=1+1", "\u738b"))) {
  enter_new_folder()
  files <- sprintf('name = "%s"\n[weights]\ncaptures = %d', names, nchar(names))
  Map(writeLines, files, c("a.toml", "b.toml"), useBytes = TRUE)
  for (line in commands) ludo(paste(line, if (!startsWith(line, "solve")) paste("--seed", seed)))
  sheets <- Sys.glob("*.csv")
  stopifnot(length(sheets) > length(commands))
  for (path in sheets) check_sheet(path, names)
  stopifnot(identical(sapply(jsonlite::read_json("run.json")$work$players, `[[`, "name"), names))
}
cat("Every CSV is read as it was meant.\n")

stopifnot(identical(record$seed_text, seed))
cat("A record keeps its seed.\n")

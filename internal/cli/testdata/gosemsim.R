# Writes made-up genes on GO's biological processes, and GOSemSim's values for them, to the working folder.
suppressMessages({library(GOSemSim); library(GO.db)})
set.seed(1)
save <- function(rows, name) write.table(rows, name, sep = "\t", quote = FALSE, row.names = FALSE)
obo <- function(child, relation, parent, name) {
  relation <- gsub(" ", "_", relation)
  link <- ifelse(relation %in% c("isa", "is_a"), "is_a:", paste("relationship:", relation))
  writeLines(paste0("[Term]\nid: ", child, "\n", link, " ", parent)[parent != "all"], name)
}

# GOSemSim takes ancestors from GO.db, but for Wang's measure it has a table of its own, from another release.
links <- toTable(GOBPPARENTS)
obo(links[[1]], links[[3]], links[[2]], "go.obo")
GOSemSim:::.initial()
own <- subset(get("gotbl", envir = .GOSemSimEnv), Ontology == "BP")
obo(own$go_id, own$relationship, own$parent, "wang.obo")

terms <- sample(intersect(links[[1]], own$go_id), 120)
genes <- data.frame(ENTREZID = as.character(rep(1:30, each = 4)), GO = terms, EVIDENCE = c("IDA", "IMP", "TAS", "IEA"), ONTOLOGY = "BP")
write.table(genes, "genes.txt")

# This is the count of GOSemSim:::computeIC, which takes a minute, for the terms that matter.
ancestors <- AnnotationDbi::mget(genes$GO, GOBPANCESTOR)
counts <- table(c(genes$GO, unlist(ancestors)))
ic <- setNames(-log(as.vector(counts) / nrow(genes)), names(counts))
save(data.frame(term = names(ic), ic = ic), "ic.tsv")

data <- new("GOSemSimDATA", keys = unique(genes$ENTREZID), ont = "BP", geneAnno = genes, IC = ic)
pairs <- subset(expand.grid(a = data@keys, b = data@keys, stringsAsFactors = FALSE), a != b)
for (measure in c("Resnik", "Lin", "Jiang")) {
  pairs[[measure]] <- mgeneSim(data@keys, data, measure, verbose = FALSE)[cbind(pairs$a, pairs$b)]
}
few <- data@keys[1:10] # its Wang is slow
pairs$Wang <- mgeneSim(few, data, "Wang", verbose = FALSE)[cbind(match(pairs$a, few), match(pairs$b, few))]
save(pairs, "pairs.tsv")

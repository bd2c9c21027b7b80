# Writes the two tables beside it, with pvclust 2.2.0: Rscript make.R
library(pvclust)
set.seed(1)
rates <- matrix(rgamma(4 * 80, 6, 2), 4)[rep(1:4, each = 3), ]
counts <- matrix(rpois(12 * 80, rates), 12)
write.table(counts, "counts.csv", sep = ",", row.names = FALSE, col.names = FALSE)
result <- pvclust(t(counts), "ward.D2", "euclidean", nboot = 10000, iseed = 1, quiet = TRUE)
members <- sapply(pvclust:::hc2split(result$hclust)$member, function(m) paste(m - 1, collapse = " "))
edges <- data.frame(members, height = result$hclust$height, result$edges[c("au", "bp")], result$count)
write.csv(edges, "edges.csv", row.names = FALSE, quote = FALSE)

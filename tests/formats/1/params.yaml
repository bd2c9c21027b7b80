# The corpus's language: en, fr, nl, es or de.
language: en

# A neural encoder, for better terms, categories and senses: a model's name on the Hugging Face hub,
# such as Xenova/all-MiniLM-L6-v2, or a folder. With null, nothing is downloaded.
encoder: null

# The format of this file. Leave it as it is.
format_version: 1

corpus:
  # The columns that hold the text in tables of documents, such as [notes]. With none, the usual
  # names are recognised, and failing those the columns of prose.
  text_columns: []
  # Drop reference lists, and citations in brackets.
  drop_references: true
  # Count duplicates, near-duplicates and boilerplate once.
  deduplicate: true
  # The share of three-word sequences that near-duplicates have in common.
  near_duplicate_similarity: 0.8
  # A passage of 20 words or more is boilerplate if this many documents have it.
  boilerplate_documents: 5
  # Stop at a file that cannot be read, and do not set it aside.
  strict: false
  # The largest file, packed or unpacked, that is read.
  max_megabytes: 1000
  # How long one PDF, DOCX, XML or archive may take to read.
  max_seconds: 300

annotation:
  # An installed spaCy model, such as it_core_news_sm, or its folder, for a language that is not
  # built in. With null, the built-in tagger is used.
  spacy_model: null
  # Stop when the text is plainly not in the configured language.
  check_language: true

terms:
  # How often a candidate must occur. auto is 1 up to 250,000 tokens, 2 up to 5 million, then 3.
  min_frequency: auto
  # Use the terms in data/terms.csv and look for no others.
  only_known: false
  # patterns, or ngrams for every run of words with no stop word at its edge.
  candidates: patterns
  # Tag patterns in place of the language's own, such as ['(ADJ | NOUN)* NOUN', 'NOUN "of" NOUN'].
  patterns: null
  # Tag patterns to use as well, such as ['VERB'].
  extra_patterns: []
  # The longest candidate. A hyphenated word counts once.
  max_words: 6
  # Words that no candidate may hold, beside the language's own.
  stop_words: []
  # Words to take off the language's lists of stop and general words.
  allowed_words: []
  # How candidates are ranked: a ranker (default, linear, voting, supervised, fault_tolerant,
  # positive_unlabelled, per_occurrence), or one measure.
  method: default
  # Measures to store as columns, besides those that the method uses. Any of: tf, tf_idf,
  # domain_consensus, c_value, c_value_original, c_value_offset, basic, combo_basic, z_score,
  # t_score, chi_square, log_likelihood, mi, mi2, mi3, dice, ochiai, kulczynski, lexical_cohesion,
  # term_cohesion, nc_value, domain_coherence, post_rank_dc, i_swb, tf_ridf, domain_pertinence,
  # domain_relevance, weirdness, relevance, keyness, domain_specificity, glossex, term_extractor,
  # retrieval_filter, syn_term, completeness, link_probability, key_concept_relatedness,
  # random_walk, category_paths, category_path_length, category_mean_path_length.
  measures: []
  # The measures that a ranker other than default uses, each with its weight in linear and voting,
  # such as {c_value: 2, weirdness: 1}. With {}, the ranker chooses.
  weights: {}
  # Changes to measures' constants, such as {basic: {alpha: 3.5}}.
  constants: {}
  # What the supervised ranker trains: logistic_regression, random_forest, gradient_boosting or
  # ada_boost.
  learner: logistic_regression
  # General language to contrast with: wordfreq; wikipedia, the dump in data/reference; or auto, the
  # documents in data/reference if any, and otherwise wordfreq.
  reference: auto
  # Titles of articles typical of the domain, where random_walk starts. With [], those of the
  # corpus's key terms.
  wikipedia_articles: []
  # Wikipedia categories that bound the domain, for category_paths. With [], the commonest among the
  # corpus's key terms.
  wikipedia_categories: []
  # Select this many terms from the top of the ranking, in place of the automatic cut-off. Known and
  # accepted terms are selected as well.
  max_terms: null
  # Select the terms that score at least this, in place of the automatic cut-off.
  min_score: null

entities:
  # The types of named entity to find. Creek, reef, glacier and ocean are built in too. Any other
  # word, such as drug or mission, selects the gazetteer's rows of that type, and names written
  # beside that word.
  types: ["bay", "gulf", "bight", "sound", "estuary", "inlet", "lagoon", "fjord", "cove", "harbour", "strait", "sea", "lake", "river", "delta", "beach", "cape", "peninsula", "island"]
  # How names of a type are built, with X for the name proper, such as {company: [X Inc, X Ltd],
  # university: [X University, University of X]}.
  patterns: {}
  # The types to cluster, each apart from the others. With null, all of them.
  cluster_types: null
  # Entities with fewer mentions are not clustered.
  min_mentions: 6
  # At most so many of a type are clustered: the most frequent.
  max_entities: 80
  # Context terms on either side of a mention.
  window: 20
  # Rarer words and terms do not count as context.
  min_context_frequency: 5
  # How closely a term's share of an entity's contexts must be known, as a multiple of that share,
  # at 95% confidence. Lower keeps fewer entities and terms.
  relative_error: 2.0
  # Cluster on at least so many terms, even where the contexts are too short to estimate them all.
  min_context_terms: 300
  # log_likelihood, or mean_length.
  weighting: log_likelihood
  # Resamples at each of the ten scales.
  bootstrap_runs: 1000
  # The AU p-value from which a cluster is supported.
  min_au: 0.95
  # A supported cluster must also appear in this share of the resamples.
  min_bp: 0.1
  # The terms that may describe a cluster: four_criteria, needed_length or all; or, with the umap
  # extra, four_criteria_umap or all_umap.
  term_selection: four_criteria
  # A cluster's terms are among this many nearest terms of its members.
  top_terms: 30
  # A cluster's terms are nearer than this to its members.
  min_cosine: 0.4
  # A cluster with fewer terms is given more, from its members' shared contexts.
  min_cluster_terms: 8

space:
  # Where a term's context lies: left, right or around.
  direction: around
  # Words of context on each side, within the sentence.
  size: 2
  # Count a word separately at each position in the window.
  ordered: true
  # Count a term's occurrences inside longer terms too. A term that has no others always counts
  # them.
  nested: false
  # Count only words with these tags, such as [NOUN, VERB, ADJ]. With null, all.
  tags: null
  # counts, ppmi, log_likelihood or tf_idf.
  weighting: ppmi
  # none, svd, ri (Random Indexing), rmi (Random Manhattan Indexing) or rmii (its integer form).
  reduction: svd
  # The length of a vector. auto is 160 for svd, and otherwise follows from the number of terms.
  dimension: auto
  # Non-zero elements in an index vector of ri, rmi or rmii: an even number. auto follows from the
  # number of contexts.
  nonzeros: auto
  # How vectors are compared: cosine, euclidean, cityblock, dice, jaccard, braycurtis, canberra,
  # chebyshev or jensenshannon. auto is cityblock for rmi and rmii, and otherwise cosine.
  measure: auto
  # How rmi estimates distances: geometric or median.
  estimator: geometric
  # Neighbours kept for each term.
  neighbours: 10

senses:
  # A term is split unasked if it is at least this likely to have two senses. With 1, only
  # data/senses.csv and the curator split terms.
  split_confidence: 0.9
  # From here up, a term that is not split goes on the review list.
  suggest_confidence: 0.3
  # How mentions get their senses: linear, or rocchio (the nearest centroid).
  classifier: linear
  # How uses are grouped into a number of senses: consensus, or kmeans (cosine).
  clusterer: consensus
  # The token vectors of rocchio and kmeans: direct (D-A, D-C) or indirect (I-A, I-C, I-W), then
  # unreduced (-UR) or projected by SVD (-R1, -R2).
  representation: "D-C-UR"
  # Dimensions of R1 and R2.
  dimension: 300
  # What the word matrix of I-W holds: counts, log_likelihood or hypothesis.
  word_matrix: counts
  # Merge the word matrix's associated columns, in this order: ascending, descending, median, mean,
  # frequency or idf. With null, none is merged.
  consolidation: null
  # How literal a multiword term is: blend, or one of Maldonado's three measures (constituents,
  # head, clusters).
  compositionality: blend

relations:
  # The confidence that a sentence needs to count as evidence of a relation.
  min_confidence: 0.6
  # The confidence that a sentence needs to count as a definition.
  min_definition_confidence: 0.6
  # Example sentences for each concept.
  examples: 1

categories:
  # How seeds are generalised: regression (the most accurate), or knn or bootstrap, which compare
  # terms as the keys under `space` describe.
  method: regression
  # A term is assigned to a seeded category from this probability on; for knn and bootstrap, from
  # this share of its neighbours' votes.
  threshold: 0.5
  # Seeds that vote on a term, in knn and bootstrap.
  k: 7
  # Rounds of bootstrap. Each adds five terms to a category.
  rounds: 4
  # The most groups to discover without seeds. 0 finds none.
  max_discovered: 200

hierarchy:
  # Broader links with less confidence than this are dropped. Raise it for fewer wrong links, lower
  # it for a fuller hierarchy.
  min_confidence: 0.7
  # Put an English term that the corpus gives no broader concept under the nearest concept that
  # WordNet lists above it.
  lexicon: true
  # A term whose compositionality is below this is idiomatic, and is not put under its head.
  min_compositionality: 0.2

frames:
  # How many tokens on each side of a name are its context.
  window: 30
  # Named entities with at least this many mentions get a frame.
  min_entity_frequency: 6
  # How many characteristic terms an entity's or a cluster's frame may have.
  max_terms: 25

curation:
  # Make concepts only of what data/curation.csv accepts, labels, defines or links, and of the terms
  # in data/terms.csv.
  only_approved: false

vocabularies:
  # The name of one file in data/vocabularies to build on: its IRIs, labels and hierarchy are kept
  # whole, and new concepts grow under them. Others are only linked to.
  base: null

export:
  # The start of every IRI: an address that you control, ending in a slash.
  base_iri: "https://terms.test/kb/"
  # The scheme's title.
  title: Terminology
  # The scheme's description.
  description: "Terms, names, categories and frames found in a corpus."
  # The IRI of the licence that you publish under, such as
  # https://creativecommons.org/licenses/by/4.0/.
  license: null
  # Quote the corpus (definitions, examples, evidence) in the RDF and the other files for
  # publishing. Set to false when the corpus may not be republished.
  quotes: true
  # Give labels as SKOS-XL resources too, beside the plain ones.
  skos_xl: false

execution:
  # The address of a running Dask scheduler, such as tcp://HOST:8786, whose workers then read and
  # tag the documents. With null, this machine's cores do.
  scheduler: null
  # The gigabytes that a count over the whole corpus may use before it spills to disk.
  memory_limit: 1.0

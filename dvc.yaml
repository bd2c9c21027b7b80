# kbbuild writes the stages whose command is `kbbuild stage`, and `kbbuild build` renews
# them after an upgrade. Stages of your own may stand beside them.
stages:
  snapshot:
    desc: Check the parameters and hash the inputs
    cmd: kbbuild stage snapshot
    always_changed: true
    deps:
    - data/corpus
    params:
    - params.yaml:
    outs:
    - build/snapshot:
        cache: false
  ingest:
    desc: Read the documents
    cmd: kbbuild stage ingest
    deps:
    - build/snapshot/ingest.json
    outs:
    - build/ingest:
        cache: false
  annotate:
    desc: Split sentences and tokens, and find tags and lemmas
    cmd: kbbuild stage annotate
    deps:
    - build/snapshot/annotate.json
    - build/ingest
    outs:
    - build/annotate:
        cache: false
  extract:
    desc: Find candidate terms and gather their variants
    cmd: kbbuild stage extract
    deps:
    - build/snapshot/extract.json
    - build/annotate
    outs:
    - build/extract:
        cache: false
  score:
    desc: Score the candidates
    cmd: kbbuild stage score
    deps:
    - build/snapshot/score.json
    - build/annotate
    - build/extract
    outs:
    - build/score:
        cache: false
  names:
    desc: Find and place named entities
    cmd: kbbuild stage names
    deps:
    - build/snapshot/names.json
    - build/annotate
    outs:
    - build/names:
        cache: false
  select:
    desc: Choose the terms
    cmd: kbbuild stage select
    deps:
    - build/snapshot/select.json
    - build/annotate
    - build/extract
    - build/score
    - build/names
    outs:
    - build/select:
        cache: false
  evaluate:
    desc: Score the ranking against a gold list
    cmd: kbbuild stage evaluate
    deps:
    - build/snapshot/evaluate.json
    - build/select
    outs:
    - build/evaluate:
        cache: false
  space:
    desc: Build the term space and find neighbours
    cmd: kbbuild stage space
    deps:
    - build/snapshot/space.json
    - build/annotate
    - build/select
    outs:
    - build/space:
        cache: false
  senses:
    desc: Split ambiguous terms and measure compositionality
    cmd: kbbuild stage senses
    deps:
    - build/snapshot/senses.json
    - build/annotate
    - build/select
    outs:
    - build/senses:
        cache: false
  identify:
    desc: Make concepts and give them lasting identifiers
    cmd: kbbuild stage identify
    deps:
    - build/snapshot/identify.json
    - build/annotate
    - build/names
    - build/select
    - build/senses
    outs:
    - build/identify:
        cache: false
  links:
    desc: Find definitions, typed relations and head links
    cmd: kbbuild stage links
    deps:
    - build/snapshot/links.json
    - build/annotate
    - build/select
    - build/space
    - build/senses
    - build/identify
    outs:
    - build/links:
        cache: false
  categories:
    desc: Group co-hyponyms into categories
    cmd: kbbuild stage categories
    deps:
    - build/snapshot/categories.json
    - build/annotate
    - build/select
    - build/space
    - build/senses
    - build/identify
    - build/links
    outs:
    - build/categories:
        cache: false
  hierarchy:
    desc: Settle the hierarchy
    cmd: kbbuild stage hierarchy
    deps:
    - build/snapshot/hierarchy.json
    - build/annotate
    - build/select
    - build/space
    - build/senses
    - build/identify
    - build/links
    - build/categories
    outs:
    - build/hierarchy:
        cache: false
  clusters:
    desc: Cluster named entities by their contexts
    cmd: kbbuild stage clusters
    deps:
    - build/snapshot/clusters.json
    - build/annotate
    - build/select
    - build/space
    - build/identify
    outs:
    - build/clusters:
        cache: false
  frames:
    desc: Build semantic frames
    cmd: kbbuild stage frames
    deps:
    - build/snapshot/frames.json
    - build/annotate
    - build/select
    - build/space
    - build/senses
    - build/identify
    - build/links
    - build/categories
    - build/hierarchy
    - build/clusters
    outs:
    - build/frames:
        cache: false
  publish:
    desc: Write the database, the RDF and the report
    cmd: kbbuild stage publish
    deps:
    - build/snapshot/publish.json
    - build/ingest
    - build/annotate
    - build/extract
    - build/score
    - build/names
    - build/select
    - build/evaluate
    - build/space
    - build/senses
    - build/identify
    - build/links
    - build/categories
    - build/hierarchy
    - build/clusters
    - build/frames
    outs:
    - build/publish:
        cache: false
    - exports/kb.duckdb:
        cache: false
        persist: true
    - exports/kb.ttl:
        cache: false
        persist: true
    - exports/kb.rdf:
        cache: false
        persist: true
    - exports/kb.jsonld:
        cache: false
        persist: true
    - exports/kb.nt:
        cache: false
        persist: true
    - exports/kb.tbx:
        cache: false
        persist: true
    - exports/terms.csv:
        cache: false
        persist: true
    - exports/terms.xlsx:
        cache: false
        persist: true
    - exports/missing_terms.csv:
        cache: false
        persist: true
    - exports/skosmos.ttl:
        cache: false
        persist: true
    - exports/report.html:
        cache: false
        persist: true
    metrics:
    - exports/metrics.json:
        cache: false
        persist: true

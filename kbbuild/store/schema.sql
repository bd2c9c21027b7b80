-- The tables of exports/kb.duckdb. docs/tables.md explains them.
--
-- Numeric identifiers join the tables of one build; only IRIs last from build to build.
-- Keys are not declared, since DuckDB would spend longer on their indexes than on the rest.

CREATE TABLE meta (key VARCHAR NOT NULL, value VARCHAR);

CREATE TABLE notes (stage VARCHAR NOT NULL, note VARCHAR NOT NULL);

-- Text

CREATE TABLE documents (
    document_id VARCHAR NOT NULL,
    title VARCHAR,
    year INTEGER,
    source VARCHAR,
    n_tokens BIGINT NOT NULL,
    status VARCHAR NOT NULL,
    digest VARCHAR NOT NULL
);

CREATE TABLE sentences (
    sentence_id BIGINT NOT NULL,
    document_id VARCHAR NOT NULL,
    page INTEGER,
    text VARCHAR NOT NULL
);

-- Passages that many documents repeat, and that count in one of them only.
CREATE TABLE boilerplate (text VARCHAR NOT NULL, n_documents BIGINT NOT NULL);

-- Terms. `terms` also gets a column for each measure that the build computed.

CREATE TABLE terms (
    term_id BIGINT NOT NULL,
    label VARCHAR NOT NULL,
    frequency BIGINT NOT NULL,
    score DOUBLE NOT NULL,
    rank BIGINT NOT NULL,
    selected BOOLEAN NOT NULL,
    curated BOOLEAN NOT NULL,
    known BOOLEAN NOT NULL,
    n_documents BIGINT,
    n_words INTEGER,
    probability DOUBLE,
    compositionality DOUBLE
);

CREATE TABLE term_forms (
    term_id BIGINT NOT NULL,
    form VARCHAR NOT NULL,
    frequency BIGINT NOT NULL,
    is_acronym BOOLEAN NOT NULL
);

CREATE TABLE mentions (
    term_id BIGINT,
    concept_id BIGINT NOT NULL,
    sentence_id BIGINT NOT NULL,
    start_char INTEGER NOT NULL,
    end_char INTEGER NOT NULL,
    outermost BOOLEAN NOT NULL
);

CREATE TABLE vectors (term_id BIGINT NOT NULL, vector FLOAT[] NOT NULL, length DOUBLE);

CREATE TABLE neighbours (
    term_id BIGINT NOT NULL,
    neighbour_id BIGINT NOT NULL,
    similarity DOUBLE NOT NULL,
    rank INTEGER NOT NULL
);

-- Concepts

CREATE TABLE concepts (
    concept_id BIGINT NOT NULL,
    iri VARCHAR NOT NULL,
    kind VARCHAR NOT NULL,
    label VARCHAR NOT NULL,
    term_id BIGINT,
    frequency BIGINT NOT NULL,
    is_name BOOLEAN NOT NULL,
    curated BOOLEAN NOT NULL,
    sense INTEGER,
    qualifier VARCHAR,
    context_words VARCHAR[] NOT NULL,
    part_of_speech VARCHAR NOT NULL,
    own_iri VARCHAR,
    slug VARCHAR NOT NULL,
    keys VARCHAR[] NOT NULL
);

CREATE TABLE labels (
    concept_id BIGINT NOT NULL,
    label VARCHAR NOT NULL,
    role VARCHAR NOT NULL,
    language VARCHAR NOT NULL,
    status VARCHAR,
    is_acronym BOOLEAN NOT NULL,
    curated BOOLEAN NOT NULL
);

CREATE TABLE definitions (
    concept_id BIGINT NOT NULL,
    text VARCHAR NOT NULL,
    sentence_id BIGINT,
    confidence DOUBLE NOT NULL,
    language VARCHAR NOT NULL,
    curated BOOLEAN NOT NULL,
    best BOOLEAN NOT NULL
);

CREATE TABLE scope_notes (
    concept_id BIGINT NOT NULL,
    text VARCHAR NOT NULL,
    language VARCHAR NOT NULL
);

CREATE TABLE examples (concept_id BIGINT NOT NULL, sentence_id BIGINT NOT NULL);

CREATE TABLE retired (
    iri VARCHAR NOT NULL,
    kind VARCHAR NOT NULL,
    label VARCHAR NOT NULL,
    replaced_by VARCHAR,
    entry VARCHAR NOT NULL
);

-- Entities

CREATE TABLE entities (
    entity_id BIGINT NOT NULL,
    concept_id BIGINT NOT NULL,
    label VARCHAR NOT NULL,
    type VARCHAR NOT NULL,
    frequency BIGINT NOT NULL,
    latitude DOUBLE,
    longitude DOUBLE,
    geonames_id BIGINT,
    curated BOOLEAN NOT NULL
);

CREATE TABLE entity_clusters (
    cluster_id BIGINT NOT NULL,
    entity_id BIGINT NOT NULL,
    au_p DOUBLE NOT NULL
);

CREATE TABLE cluster_terms (
    cluster_id BIGINT NOT NULL,
    concept_id BIGINT NOT NULL,
    score DOUBLE NOT NULL
);

-- Each type's dendrogram. `left` and `right` are nodes of the same type.

CREATE TABLE cluster_leaves (
    type VARCHAR NOT NULL,
    node BIGINT NOT NULL,
    entity_id BIGINT NOT NULL,
    x DOUBLE,
    y DOUBLE
);

CREATE TABLE cluster_merges (
    type VARCHAR NOT NULL,
    node BIGINT NOT NULL,
    "left" BIGINT NOT NULL,
    "right" BIGINT NOT NULL,
    height DOUBLE NOT NULL,
    au_p DOUBLE,
    bp DOUBLE,
    cluster_id BIGINT,
    doubt VARCHAR
);

-- The network

CREATE TABLE categories (
    category VARCHAR NOT NULL,
    iri VARCHAR NOT NULL,
    kind VARCHAR NOT NULL,
    hypernym_id BIGINT,
    slug VARCHAR NOT NULL,
    key VARCHAR NOT NULL
);

CREATE TABLE concept_categories (
    concept_id BIGINT NOT NULL,
    category VARCHAR NOT NULL,
    score DOUBLE NOT NULL,
    assigned BOOLEAN NOT NULL,
    curated BOOLEAN NOT NULL
);

CREATE TABLE relations (
    subject_id BIGINT NOT NULL,
    relation VARCHAR NOT NULL,
    object_id BIGINT NOT NULL,
    confidence DOUBLE NOT NULL,
    source VARCHAR NOT NULL,
    curated BOOLEAN NOT NULL
);

CREATE TABLE evidence (
    subject_id BIGINT NOT NULL,
    relation VARCHAR NOT NULL,
    object_id BIGINT NOT NULL,
    sentence_id BIGINT NOT NULL,
    pattern VARCHAR NOT NULL
);

CREATE TABLE dropped_links (
    subject_id BIGINT NOT NULL,
    object_id BIGINT NOT NULL,
    reason VARCHAR NOT NULL,
    sentence_id BIGINT
);

CREATE TABLE frames (
    frame_id BIGINT NOT NULL,
    iri VARCHAR NOT NULL,
    kind VARCHAR NOT NULL,
    label VARCHAR NOT NULL,
    concept_id BIGINT,
    cluster_id BIGINT,
    slug VARCHAR NOT NULL,
    key VARCHAR NOT NULL
);

CREATE TABLE frame_elements (
    frame_id BIGINT NOT NULL,
    role VARCHAR NOT NULL,
    concept_id BIGINT NOT NULL,
    score DOUBLE
);

CREATE TABLE frame_links (
    frame_id BIGINT NOT NULL,
    subject_id BIGINT NOT NULL,
    relation VARCHAR NOT NULL,
    object_id BIGINT NOT NULL
);

CREATE TABLE frame_evidence (
    frame_id BIGINT NOT NULL,
    role VARCHAR NOT NULL,
    concept_id BIGINT NOT NULL,
    sentence_id BIGINT NOT NULL
);

-- Other vocabularies

CREATE TABLE matches (
    concept_id BIGINT NOT NULL,
    vocabulary VARCHAR NOT NULL,
    iri VARCHAR NOT NULL,
    label VARCHAR NOT NULL,
    match VARCHAR NOT NULL,
    support DOUBLE
);

CREATE TABLE missing_terms (
    concept_id BIGINT NOT NULL,
    label VARCHAR NOT NULL,
    suggested_parent VARCHAR,
    parent_iri VARCHAR,
    reason VARCHAR
);

-- Curation

CREATE TABLE decisions (
    line BIGINT NOT NULL,
    subject VARCHAR NOT NULL,
    action VARCHAR NOT NULL,
    value VARCHAR NOT NULL,
    language VARCHAR NOT NULL,
    note VARCHAR NOT NULL,
    author VARCHAR NOT NULL,
    date VARCHAR NOT NULL,
    in_effect BOOLEAN NOT NULL,
    reason VARCHAR
);

CREATE TABLE suggestions (
    kind VARCHAR NOT NULL,
    subject VARCHAR NOT NULL,
    value VARCHAR,
    score DOUBLE,
    reason VARCHAR
);

#!/bin/sh
# Train the five taggers into kbbuild/corpus/models.
#
#     sh training/tagger.sh DATA MANUALS WORK [LANGUAGE...]
#
# DATA holds treebanks/, large/ and coastal/. MANUALS is a folder into which Debian 12's
# debian-handbook and libreoffice-help-nl are unpacked (dpkg-deb -x). WORK takes the intermediates.
# Beside kbbuild, install spacy 3.8 with en_core_web_sm and de_core_news_sm 3.8.0, HanTa 1.2.1,
# lemminflect 0.2.3, spacy-lookups-data 1.0.5 and beautifulsoup4.
set -eu
data=$1 manuals=$2/usr/share work=$3
shift 3
[ $# -gt 0 ] || set -- en fr es nl de
here=$(dirname "$0")
handbook=$manuals/doc/debian-handbook/html
mkdir -p "$work"

for language; do
    lexicon=$work/$language-lexicon.parquet silver=$work/$language-silver.parquet
    python "$here/tagger_lexicon.py" "$language" "$lexicon"
    case $language in
    en)
        treebank=UD_English-EWT/en_ewt
        python "$here/tagger_silver.py" en "$silver" \
            "$data/large/nsf-1.jsonl.gz:250000" "$data/large/nsf-3.jsonl.gz:250000" \
            "$data/coastal/corpus/wikipedia-01.jsonl:300000" \
            "$data/coastal/corpus/noaa-incidents-01.jsonl:60000"
        ;;
    nl)
        treebank=UD_Dutch-Alpino/nl_alpino
        python "$here/tagger_prose.py" nl "$handbook/nl-NL" "$work/nl-handbook.jsonl"
        python "$here/tagger_prose.py" nl "$manuals/libreoffice/help/nl" "$work/nl-office.jsonl"
        python "$here/tagger_silver.py" nl "$silver" \
            "$work/nl-handbook.jsonl:100000" "$work/nl-office.jsonl:120000"
        ;;
    de)
        treebank=UD_German-GSD/de_gsd
        python "$here/tagger_prose.py" de "$handbook/de-DE" "$work/de-handbook.jsonl"
        python "$here/tagger_silver.py" de "$silver" "$work/de-handbook.jsonl:200000"
        ;;
    fr) treebank=UD_French-GSD/fr_gsd silver= ;;
    es) treebank=UD_Spanish-GSD/es_gsd silver= ;;
    esac
    python "$here/tagger.py" "$language" "$data/treebanks/$treebank-ud-dev.conllu" \
        "$lexicon" ${silver:+"$silver"}
done

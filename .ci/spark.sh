#!/usr/bin/env bash
# Counts a corpus with examples/spark, on Spark in local mode and then through DuckDB, and holds both to a direct build.
# A table with opaque names must give the same totals.
# Needs Python, npm and Debian's apt, and installs the rest.
set -euo pipefail

program=$(realpath "${1:?usage: $0 PATH-OF-SHIFTREPORT}")
root=$(cd "$(dirname "$0")/.." && pwd)
speeches=$root/examples/state-of-the-union/text
export PATH=$root/target/tools/python/bin:$PATH

install_tools() {
  if ! command -v java >/dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends default-jre-headless
  fi
  [ -x "$root/target/tools/python/bin/python3" ] || python3 -m venv "$root/target/tools/python"
  python3 -m pip install --quiet --requirement "$root/.ci/requirements.txt"
  [ -d "$speeches" ] || "$root/examples/fetch.sh" state-of-the-union
}

# Partitions of a megabyte divide most presidents' speeches, so that their counts have to be summed.
count_on_spark() {
  SPARK_LOCAL_IP=127.0.0.1 SPARK_LOCAL_HOSTNAME=localhost spark-submit --master 'local[2]' \
    --conf spark.ui.enabled=false --conf spark.log.level=WARN --conf spark.local.dir="$scratch" \
    --conf spark.sql.files.maxPartitionBytes=1m --conf spark.sql.shuffle.partitions=4 \
    job.py --program "$program" --documents text/speeches.jsonl --counts counts --partition-by party \
    "$PWD/text.yaml" --corpus speeches "${by[@]}"
}

duckdb() {
  python3 -c 'import sys, duckdb; duckdb.execute(sys.stdin.read())'
}

count_through_duckdb() {
  duckdb <split.sql
  for part in parts/*/*.json; do
    "$program" count text.yaml --corpus speeches "${by[@]}" --stdin --deny-warnings -o "$part.parquet" <"$part"
  done
  duckdb <sum.sql
}

count_in_private() {
  sed 's/private: false/private: true/' text.yaml >private.yaml
  "$program" count private.yaml --corpus speeches "${by[@]}" --deny-warnings -o counts/all/opaque.parquet
}

# The second argument, if any, is a table whose rows the counts must have.
check() {
  "$program" build counts.yaml -o "site-$1"
  python3 "$root/.ci/same_counts.py" counts site-direct/results.json "site-$1/results.json" "${@:2}"
  rm -r counts
}

install_tools
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp "$root"/examples/spark/*.{py,sql,yaml} "$scratch"
cd "$scratch"
mkdir text
python3 make_documents.py "$speeches" >text/speeches.jsonl
by=(--by party --by president)
"$program" build text.yaml -o site-direct
"$program" count text.yaml --corpus speeches "${by[@]}" -o direct.parquet

count_on_spark
check spark direct.parquet
count_through_duckdb
check duckdb direct.parquet
count_in_private
check private

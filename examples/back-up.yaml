# yaml-language-server: $schema=../docs/template.schema.json
# Takes a snapshot named "nightly" and the day. It holds real data.
#   sandpiper run examples/back-up.yaml
kind: backup
from: demo-prod
to: nightly
backup:
  # Downloads only what has changed. Each snapshot is whole all the same.
  incremental: true
  keep: 7

# yaml-language-server: $schema=../docs/template.schema.json
# Backs up production, and then seeds the sandbox.
#   sandpiper run examples/nightly.yaml
# To repeat it: sandpiper schedule add nightly examples/nightly.yaml --start 02:00
kind: job
onFailure: stop
steps:
  - template: back-up.yaml
  - template: seed-dev.yaml

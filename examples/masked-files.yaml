# yaml-language-server: $schema=../docs/template.schema.json
# Writes a masked folder of CSV files beside this template, with German fakes.
#   sandpiper run examples/masked-files.yaml
kind: copy
from: demo-prod
to: ./masked
locale: de
typeDefaults:
  url: nullify
translations:
  Opportunity.StageName:
    - {pattern: ^Perception Analysis$, substitution: Needs Analysis}

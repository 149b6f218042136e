# yaml-language-server: $schema=../docs/template.schema.json
# Moves closed cases out of production, into an archive set that is verified first.
#   sandpiper run examples/archive-cases.yaml --confirm demo-prod
# To bring them back: sandpiper restore --from "Closed cases" --to demo-prod --confirm demo-prod
kind: archive
from: demo-prod
to: Closed cases
select:
  - object: Case
    # In a real org, add: AND ClosedDate < LAST_N_YEARS:3
    where: IsClosed = true

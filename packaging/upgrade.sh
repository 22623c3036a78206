# An upgrade, and the way back that docs/data-safety.md gives. It is the same on every system.
# The caller defines `companion`, `install_earlier` and `install_new`, sets $version to the new
# version, and is in a folder for campaigns.
# shellcheck shell=bash disable=SC2154

# Every amount in a campaign's ledger, in order. Its words may change from release to release.
amounts() {
  companion export "$1" ledger --json -o ledger.json >/dev/null
  grep -oE '"(recovered_gp|ordinary_gp|xp)": *[-0-9.e]+' ledger.json
}

try_upgrade() {
  install_earlier
  companion --version
  companion demo mine.campaign
  amounts mine.campaign >before.txt
  cp mine.campaign as-made

  install_new
  companion --version | grep -F "$version"
  companion self-test
  companion check mine.campaign
  cmp mine.campaign as-made
  companion advance mine.campaign --days 1
  companion check mine.campaign
  amounts mine.campaign >after.txt
  head -n "$(wc -l <before.txt)" after.txt | cmp - before.txt

  install_earlier
  { companion check mine.campaign 2>&1 || true; } | grep newer
  cp "mine.campaign backups/"*"before an upgrade.campaign" back.campaign
  companion check back.campaign
  amounts back.campaign | cmp - before.txt
  install_new
}

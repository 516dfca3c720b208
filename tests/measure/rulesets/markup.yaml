extends: market.yaml
name: "=1+1;@A1 <script>alert(1)</script> [red]$5 & $x^{[/] :smile: \e[2J Mücke"
cards:
  card:
    label: </svg><img src=x> $$1 $$2_^{ $good

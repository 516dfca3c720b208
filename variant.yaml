extends: base.yaml
actions: {lay: {after: move card to deck}}

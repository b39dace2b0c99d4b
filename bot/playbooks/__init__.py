"""The built-in playbooks, one YAML file each, and the prompts that all playbooks share."""

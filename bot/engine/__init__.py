"""Playbooks, the correction loop, the landing gate and the judge. No SDK, network or clock."""

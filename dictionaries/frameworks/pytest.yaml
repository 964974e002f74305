name: pytest
families: python
recognised: { modules: pytest pluggy, manifest: pytest }
conventions:
  calls:
    - { names: "pytest_* pytestmark collect_ignore*" }
  may_call:
    - { names: "test_* Test* setup_* teardown_*" }

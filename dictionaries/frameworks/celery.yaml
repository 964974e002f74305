name: Celery
families: python
recognised: { modules: celery }
conventions:
  may_call:
    - { files: "**/celery*.py", kinds: value }

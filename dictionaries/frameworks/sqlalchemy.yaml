name: SQLAlchemy
families: python
recognised: { modules: sqlalchemy sqlmodel alembic, manifest: alembic }
conventions:
  calls:
    - { files: "**/versions/**", names: "upgrade* downgrade* revision down_revision branch_labels depends_on" }

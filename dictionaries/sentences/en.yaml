# English sentence patterns. {0}, {1}... are filled in; a key that ends in `.one` is the singular.
group.construction: Construction
group.operations: Main operations
group.accessors: Accessors
group.internals: Internals

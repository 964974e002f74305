name: .NET
families: csharp
conventions:
  calls:
    - { kinds: method, names: "Deconstruct Finalize PrintMembers", private: true }
    - { kinds: method, names: "GetEnumerator GetAsyncEnumerator GetAwaiter GetResult OnCompleted GetPinnableReference MoveNext MoveNextAsync Dispose DisposeAsync" }
  may_call:
    # Serialisers and bindings read every public one.
    - { kinds: property }
    # Collection initialisers, queries, ranges and interpolation are compiled to calls of these.
    - { kinds: method, names: "Add Select SelectMany Where Join GroupJoin GroupBy OrderBy* ThenBy* Cast Slice AppendLiteral AppendFormatted Parse TryParse" }
    - { kinds: method, names: "ShouldSerialize* Reset[A-Z]*", private: true }
    # The compiler looks for these types.
    - { kinds: type, names: "IsExternalInit Index Range Program", private: true }
    # XAML reaches an attached property through these.
    - { kinds: method, names: "{Get,Set}[A-Z]*", static: true }

# Lists a crate's public items from rustdoc's JSON, one fact to a line.
#
# What a caller cannot see is left out: the names of arguments, of private traits and of the modules
# that define the items. An unknown kind of item or type is an error.

.index as $index | .paths as $paths
| def item: $index[tostring];

  # Every public path below a module, with its item, or with the name of another crate's.
  def members($path):
    .inner.module.items[] | item | select(.visibility == "public")
    | if .inner.use.is_glob then .inner.use.id | item | members($path)
      else
        "\($path)::\(.inner.use.name // .name)" as $member
        | if .inner.use then .inner.use | (.id | item) // {id, inner: {foreign: {}}} else . end
        | {path: $member, item: .}, (select(.inner.module) | members($member))
      end;

  [.root | item | members(.name)] as $members
| ($members | sort_by(-(.path | length)) | map({key: (.item.id | tostring), value: .path}) | from_entries) as $public

| def name:
    $paths[tostring] as $known
    | if ($known.crate_id // 0) == 0 then $public[tostring] // "Private"
      else "\($known.path[0])::\($known.path[-1])" end;
  def angled: if length == 0 then "" else "<\(join(", "))>" end;

  # A type, a bound or a generic argument.
  def text:
    def named: (.id | name) + ([.args.angle_bracketed | (.args // [], .constraints // [])[] | text] | angled);
    if has("id") then named
    elif .binding.constraint then "\(.name): \(.binding.constraint | map(text) | sort | join(" + "))"
    elif .binding then "\(.name) = \(.binding.equality | text)"
    elif .primitive or .generic or .lifetime or .outlives then .[]
    elif .const then .const.expr
    elif .type then .type | text
    elif .resolved_path then .resolved_path | named
    elif .trait_bound then .trait_bound | (if .modifier == "maybe" then "?" else "" end) + (.trait | named)
    elif .impl_trait then "impl \(.impl_trait | map(text) | sort | join(" + "))"
    elif .tuple then "(\(.tuple | map(text) | join(", ")))"
    elif .slice then "[\(.slice | text)]"
    elif .array then .array | "[\(.type | text); \(.len)]"
    elif .qualified_path then .qualified_path | "\(.self_type | text)::\(.name)"
    elif .borrowed_ref then
      .borrowed_ref | "&" + ([.lifetime // empty, (select(.is_mutable) | "mut"), (.type | text)] | join(" "))
    else error("no text for the type \(.)") end;

  def bounds: if length == 0 then "" else ": " + (map(text) | sort | join(" + ")) end;
  def generics:
    [ (.params[] | select(.kind.type.is_synthetic | not)
       | if .kind.const then "const \(.name): \(.kind.const.type | text)"
         else .name + (.kind.type.bounds // [] | bounds) end),
      (.where_predicates[].bound_predicate | values | (.type | text) + (.bounds | bounds))
    ] | angled;

  def facts($path):
    def implementation:
      item.inner.impl | select(.blanket_impl == null and (.is_negative | not))
      | "impl\(.generics | generics) \(if .trait then "\(.trait | text) for " else "" end)\(.for | text)" as $head
      | select($head | test("^[^ ]* Private") | not)
      | (select(.trait) | $head), (.items[] | item | facts("\($head) { \(.name)") + " }");
    .attrs as $attributes | (.inner | to_entries[0]) as {key: $kind, value: $it} | .id as $id | $it
    | if $kind == "foreign" then "\($path) = \($id | name)"
      elif $kind == "module" then "\($path) is a module"
      elif $kind == "function" then
        "\($path)\(.generics | generics)(\(.sig.inputs | map(.[1] | text) | join(", ")))"
          + (.sig.output | if . then " -> \(text)" else "" end)
          + (if .header.is_unsafe then ", unsafe" else "" end),
        (select(.header.is_const) | "\($path) is const")
      elif $kind == "assoc_type" then
        "\($path)\(.bounds | bounds)\(.type | if . then " = \(text)" else "" end)"
      elif $kind == "constant" or $kind == "assoc_const" then "\($path): \(.type | text)"
      elif $kind == "trait" then
        "\($path)\(.generics | generics) is a trait",
        (.bounds[] | text | select(startswith("Private") | not) | "\($path): \(.)"),
        (.items[] | item | facts("\($path)::\(.name)")), (.implementations[] | implementation)
      elif $kind == "struct" then
        "\($path)\(.generics | generics) is a struct",
        (.kind | (.tuple // .plain.fields // [])[] | values | item | "\($path).\(.name): \(.inner.struct_field | text)"),
        (.impls[] | implementation)
      elif $kind == "enum" then
        "\($path)\(.generics | generics) is an enum"
          + (if $attributes | index("non_exhaustive") then "" else " of \(.variants | length) variants" end),
        (.variants | to_entries[] | (.value | item) as $variant
         | "\($path)::\($variant.name) is \($variant.inner.variant.kind) variant \(.key)"),
        (.impls[] | implementation)
      else error("no facts for the \($kind) \($path)") end;

  $members[] | .path as $path | .item | facts($path)

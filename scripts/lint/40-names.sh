# Two types of one name link without a word, and then share each other's inline functions and vectors.
# shellcheck disable=SC2016
twice=$(sources '*.hpp' '*.cpp' | grep -E '^./(src|include|frontends)/' | xargs awk '
  FNR == 1 { depth = 0 }
  /^namespace .*\{$/ { ++depth; scope[depth] = scope[depth - 1] "::" ($2 == "{" ? FILENAME : $2) }
  /^\}  \/\/ namespace/ { --depth }
  /^(struct|class|enum class) [A-Za-z_0-9]+ [:{f]/ { print scope[depth] "::" ($1 == "enum" ? $3 : $2) }
' | sort | uniq -d)
[[ -z $twice ]] || { say "types that are defined twice: $twice"; exit 1; }

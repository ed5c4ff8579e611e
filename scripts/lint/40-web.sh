need_web_tools
npm run --silent scene-keys
npx prettier --check --log-level warn frontends/js frontends/web examples/javascript tests/web tests/notebook bench/*.mjs bench/engines/*.mjs
npx tsc
npx eslint examples/javascript bench/engines frontends/js frontends/web tests/web tests/notebook
# tsort fails on a circle of imports, and names its files.
git ls-files 'frontends/js/src/*.ts' 'frontends/web/src/*.ts' 'frontends/web/src/*.tsx' | while read -r file; do
  sed -nE "s#.*(from|import) \"(\.[^\"?]*).*#${file%/*}/\2#p" "$file" |
    xargs -r realpath -m --relative-to=. | sed "s#\.js\$##; s#^#${file%.*} #"
done | tsort >/dev/null

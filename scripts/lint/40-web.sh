need_web_tools
npx prettier --check --log-level warn frontends/web tests/web bench/*.mjs
npx tsc
npx eslint frontends/web tests/web

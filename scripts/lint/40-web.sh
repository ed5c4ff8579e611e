need_web_tools
npx prettier --check --log-level warn frontends/web tests/web
npx tsc --project frontends/web
npx eslint frontends/web tests/web

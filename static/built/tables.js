const{b:m}=require("shared/page-tables.js");require("shared/text-format.js");require("shared/text-words.js");const{k:e}=require("shared/page-dom.js");e.then(()=>m(document));

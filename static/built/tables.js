var m=require("shared/page-tables.js"),r=require("shared/text-format.js"),t=require("shared/text-words.js"),o=require("shared/page-dom.js");o.k.then(()=>(0,m.b)(document));

package xml

import (
	"quoth/pack/internal/read/model"
	"quoth/pack/internal/read/plain"
)

// Roles that only the built-in schemas need.
const (
	roleGroup    model.Role = "group"    // holds blocks and says nothing about them
	roleBullets  model.Role = "bullets"  // an unordered list
	roleSteps    model.Role = "steps"    // a numbered list
	roleInfo     model.Role = "info"     // metadata, of which only the title and summary are text
	roleHead     model.Role = "head"     // holds a table's header rows
	roleLink     model.Role = "link"     // inline, with a target
	roleBox      model.Role = "box"      // a note or warning, which its title qualifies
	roleAside    model.Role = "aside"    // a keyword of the page, or an image's text
	roleFootnote model.Role = "footnote" // stands inside a sentence but is not part of it
)

// builtinRoles covers DocBook and DITA.
var builtinRoles = plain.WordTable(map[model.Role]string{
	model.RoleSection: `set book part article chapter appendix preface reference section sect1 sect2 sect3 sect4 sect5
		simplesect refentry refsection refsect1 refsect2 refsect3 refsynopsisdiv glossary glossdiv qandadiv
		partintro colophon dita topic concept task troubleshooting glossgroup`,
	model.RoleTitle: `title refentrytitle`,
	model.RoleParagraph: `para simpara p shortdesc refpurpose subtitle bridgehead cmd info prereq context result postreq
		stepresult lq dd pd glossdef glossBody caption desc attribution`,
	model.RoleItem: `listitem step substep li sli choice callout`,
	model.RoleCode: `programlisting screen literallayout synopsis cmdsynopsis funcprototype funcsynopsisinfo codeblock pre msgblock lines`,
	model.RoleInline: `emphasis phrase quote citetitle productname application acronym abbrev trademark subscript
		superscript refname manvolnum citerefentry member ph b i u q sub sup tm cite keyword
		menuchoice menucascade keycombo shortcut line-through inlinemediaobject abbreviated-form text`,
	model.RoleInlineCode: `literal code command option filename function varname parameter envar constant type classname
		methodname structname structfield symbol token tag sgmltag userinput computeroutput replaceable keycap
		systemitem uri prompt codeph cmdname filepath apiname parmname systemoutput msgph tt`,
	model.RoleKeyword:   `firstterm guilabel guibutton guimenu guimenuitem uicontrol wintitle`,
	model.RoleEntry:     `varlistentry glossentry qandaentry dlentry plentry`,
	model.RoleLabel:     `term glossterm question dt pt`,
	model.RoleTable:     `table informaltable simpletable choicetable properties`,
	model.RoleRow:       `row tr strow chrow property`,
	model.RoleHeaderRow: `sthead chhead prophead`,
	model.RoleCell: `entry td th stentry choption chdesc choptionhd chdeschd proptype propvalue propdesc proptypehd
		propvaluehd propdeschd`,
	model.RoleIgnore: `indexterm remark draft-comment required-cleanup prolog titleabbrev titlealts navtitle toc index
		related-links colspec spanspec imageobject textobject alt data refmiscinfo revhistory include`,
	roleGroup: `variablelist dl parml body conbody
		taskbody refbody tgroup tbody tfoot refnamediv example informalexample figure fig formalpara
		sidebar blockquote abstract qandaset answer glosslist funcsynopsis`,
	roleBox:      `note warning caution important tip danger`,
	roleBullets:  `itemizedlist ul sl choices steps-unordered`,
	roleSteps:    `orderedlist procedure substeps steps ol`,
	roleInfo:     `bookinfo articleinfo chapterinfo sectioninfo sect1info sect2info refentryinfo refmeta`,
	roleHead:     `thead`,
	roleLink:     `link xref ulink olink`,
	roleFootnote: `footnote fn`,
})

// otherXML holds the root elements of XML files that sites carry besides manuals.
var otherXML = plain.WordSet(`rss feed RDF urlset sitemapindex svg OpenSearchDescription browserconfig project
	stylesheet schema map bookmap`)

using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Runtime.Serialization.Json;
using System.Xml;
using System.Xml.Linq;

namespace Tally.Tests.Scenarios
{
    /// <summary>A value of a script, read by the one JSON parser that both runtimes have.</summary>
    internal sealed class Node
    {
        private readonly XElement _element;

        private Node(XElement element) => _element = element;

        public string Name => _element.Name.LocalName;

        public string String => _element.Value;

        public long Long => long.Parse(String, CultureInfo.InvariantCulture);

        public double Double => double.Parse(String, CultureInfo.InvariantCulture);

        public List<Node> Items => _element.Elements().Select(item => new Node(item)).ToList();

        public string Text => string.Concat(Items.Select(line => line.String)).Replace('\'', '"');

        public FlagValue Flag => Type == "null" ? default(FlagValue) : Items[0].String switch
        {
            "bool" => (FlagValue)(Items[1].String == "true"),
            "int" => Items[1].Long,
            "float" => Items[1].Double,
            _ => Items[1].String,
        };

        public SectionPayload Payload => Type == "null" ? default(SectionPayload) : Items[0].String switch
        {
            "text" => (SectionPayload)Items[1].String,
            _ => Items[1].Items.Select(item => (byte)item.Long).ToArray(),
        };

        private string Type => (string)_element.Attribute("type");

        /// <summary>Null if there is no such field.</summary>
        public Node this[string name] => _element.Element(name) is { } field ? new Node(field) : null;

        public static Node Read(string path)
        {
            using var reader =
                JsonReaderWriterFactory.CreateJsonReader(File.ReadAllBytes(path), XmlDictionaryReaderQuotas.Max);
            return new Node(XElement.Load(reader, LoadOptions.PreserveWhitespace));
        }

        /// <summary>Writes a script's value or a result in one form, so that equal ones give equal text.</summary>
        public static string Show(object value) => value switch
        {
            null => "null",
            string text => $"\"{text}\"",
            long number when number is > 1L << 53 or < -(1L << 53) => FormattableString.Invariant($"\"{number}\""),
            byte or int or long or float or double =>
                Convert.ToDouble(value, null).ToString("R", CultureInfo.InvariantCulture),
            bool truth => truth ? "true" : "false",
            Enum name => Show(name.ToString().ToLowerInvariant()),
            QuantityId id => Show(id.Value),
            FlagValue { Kind: FlagKind.None } => "null",
            FlagValue flag => Show((flag.Kind, flag.Boxed)),
            SectionPayload { Kind: PayloadKind.None } => "null",
            SectionPayload payload => Show((payload.Kind, payload.Text ?? (object)payload.Bytes)),
            ITuple tuple => Show(Enumerable.Range(0, tuple.Length).Select(at => tuple[at])),
            IEnumerable items => $"[{string.Join(", ", items.Cast<object>().Select(Show))}]",
            Node { Type: "object" } node => Show(node.Items.OrderBy(item => item.Name).Select(item => (item.Name, item))),
            Node { Type: "array" } node => Show(node.Items),
            Node { Type: "number" } node => Show(node.Double),
            Node { Type: "boolean" } node => node.String,
            Node { Type: "null" } => "null",
            Node node => Show(node.String),
            _ => throw new NotSupportedException(value.GetType().Name),
        };
    }
}

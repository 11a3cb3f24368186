using System;
using System.Linq;
using System.Text;
using Game;

string[] named = { Ids.Quantities.Gold, Ids.Attributes.MaxHealth, Ids.Quantities.Золото, Ids.Quantities.Id2hAxe };
if (string.Join(",", named) != "gold,max health,золото,2h axe")
    throw new InvalidOperationException("A constant stands for another id.");
#if TYPO
Console.WriteLine(Ids.Quantities.Glod);
#endif

foreach (var constant in typeof(Ids).GetNestedTypes().SelectMany(group => group.GetFields()))
{
    var bytes = Encoding.UTF8.GetBytes((string)constant.GetRawConstantValue());
    Console.WriteLine(string.Concat(bytes.Select(unit => $"{unit:x2}")));
}
